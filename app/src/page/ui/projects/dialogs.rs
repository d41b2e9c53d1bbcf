//! The dialogs about projects, of which one is open at a time.

use leptos::prelude::*;

use super::kept_libraries::KeptLibraryList;
use super::list::ProjectList;
use super::share::Share;
use super::versions::VersionList;
use crate::page::ui::comparison::BaseChoice;
use crate::page::ui::dialog::Dialog;

#[derive(Clone, Copy, PartialEq)]
pub enum ProjectDialog {
    List,
    /// The list, with the open project's title being edited.
    Rename,
    Versions,
    Compare,
    Share,
    Libraries,
}

/// Which dialog is open.
pub type OpenDialog = RwSignal<Option<ProjectDialog>>;

/// A dialog's content is made afresh each time that it opens.
#[component]
pub fn ProjectDialogs(opened: OpenDialog) -> impl IntoView {
    let close = Callback::new(move |()| opened.set(None));
    let dialog = move |which| {
        let (title, content) = match which {
            ProjectDialog::List | ProjectDialog::Rename => {
                let renames = which == ProjectDialog::Rename;
                ("Projects", view! { <ProjectList renames close /> }.into_any())
            }
            ProjectDialog::Versions => {
                ("Earlier versions", view! { <VersionList close /> }.into_any())
            }
            ProjectDialog::Compare => {
                let list_versions = move || opened.set(Some(ProjectDialog::Versions));
                ("Compare with", view! { <BaseChoice close list_versions /> }.into_any())
            }
            ProjectDialog::Share => ("Share", view! { <Share close /> }.into_any()),
            ProjectDialog::Libraries => {
                ("Kept libraries", view! { <KeptLibraryList close /> }.into_any())
            }
        };
        let is_open = Signal::derive(move || opened.get() == Some(which));
        view! {
            <Dialog title is_open on_cancel=close>
                <div class="project-dialog">{content}</div>
            </Dialog>
        }
    };
    // A dialog stays after it has closed, or it could not give the focus back.
    let last = RwSignal::new(None);
    Effect::new(move || _ = opened.get().map(|which| last.set(Some(which))));
    move || last.get().map(dialog)
}

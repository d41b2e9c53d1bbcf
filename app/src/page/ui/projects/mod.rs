//! The menu and the dialogs of the user's projects.

mod banner;
mod confirm_delete;
mod embed_snippets;
mod list;
mod menus;
mod share;
mod versions;

use leptos::prelude::*;

pub use banner::Banners;
pub use menus::{ExamplesMenu, ProjectMenu};

use super::dialog::Dialog;

#[derive(Clone, Copy, PartialEq)]
pub enum ProjectDialog {
    List,
    /// The list, with the open project's title being edited.
    Rename,
    Versions,
    Share,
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
                ("Projects", view! { <list::ProjectList renames close /> }.into_any())
            }
            ProjectDialog::Versions => {
                ("Earlier versions", view! { <versions::VersionList close /> }.into_any())
            }
            ProjectDialog::Share => ("Share", view! { <share::Share close /> }.into_any()),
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

#[component]
fn CloseButton(close: Callback<()>) -> impl IntoView {
    view! {
        <button class="button" on:click=move |_| close.run(())>
            "Close"
        </button>
    }
}

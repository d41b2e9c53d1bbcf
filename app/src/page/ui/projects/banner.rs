//! The strips under the top bar, for what lasts until the user acts: work that is not saved, a
//! change in another tab, a new release.

use leptos::prelude::*;

use super::dialogs::{OpenDialog, ProjectDialog};
use crate::glue::SaveStatus;
use crate::page::project_store::{Library, ProjectStore};
use crate::page::ui::icon::{self, Icon};

type Action = (&'static str, fn(&Library));

const BEHIND: &str = "Another tab has changed this project. What you edit here is saved as a copy.";
const UPDATE: &str = "A new release of toscope is ready.";

#[component]
pub fn Banners(dialog: OpenDialog) -> impl IntoView {
    let state = ProjectStore::current().state;
    let save_error = Memo::new(move |_| state.read().save_error.clone());
    let behind =
        Memo::new(move |_| (state.read().status == SaveStatus::Behind).then(|| BEHIND.to_owned()));
    let update = Memo::new(move |_| state.read().has_update.then(|| UPDATE.to_owned()));
    let make_room = move || {
        view! {
            <button
                class="link"
                hidden=move || !state.read().is_full
                on:click=move |_| dialog.set(Some(ProjectDialog::List))
            >
                "Make room…"
            </button>
        }
    };
    view! {
        <section class="banners" aria-label="Saving and updates" aria-live="polite">
            <Banner
                message=save_error
                class="banner is-warning"
                actions=&[("Download a copy", Library::download_unsaved), ("Save again", Library::save_again)]
                more=make_room
            />
            <Banner message=behind class="banner" actions=&[("Show its changes", Library::load_newest)] />
            <Banner message=update class="banner" actions=&[("Reload to update", Library::update)] />
        </section>
    }
}

/// One that was dismissed comes back when it has something else to say.
#[component]
fn Banner(
    message: Memo<Option<String>>,
    class: &'static str,
    actions: &'static [Action],
    #[prop(optional, into)] more: ViewFn,
) -> impl IntoView {
    let store = ProjectStore::current();
    let button = move |&(label, action): &Action| {
        view! {
            <button class="link" on:click=move |_| action(&store.library())>
                {label}
            </button>
        }
    };
    let banner = move |message| {
        let is_dismissed = RwSignal::new(false);
        view! {
            <div class=class hidden=is_dismissed>
                <p>
                    <span>{message}</span>
                    {actions.iter().map(button).collect_view()}
                    {more.run()}
                </p>
                <button class="tool" aria-label="Hide this" on:click=move |_| is_dismissed.set(true)>
                    <Icon path=icon::CLOSE />
                </button>
            </div>
        }
    };
    move || message.get().map(&banner)
}

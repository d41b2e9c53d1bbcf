//! The earlier versions of the open project, each to be looked at, restored or deleted.

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::prelude::Closure;

use super::confirm_delete::ConfirmDelete;
use crate::glue::Version;
use crate::page::project_store::{Library, ProjectStore};
use crate::page::ui::dialog::CloseButton;
use crate::page::ui::message_text::MessageText;

const NONE_YET: &str =
    "None yet. One is kept when you pause, every few minutes, and before a large deletion.";

#[component]
pub fn VersionList(close: Callback<()>) -> impl IntoView {
    let store = ProjectStore::current();
    let versions = RwSignal::new(Err("Reading…".to_owned()));
    let read = Callback::new(move |()| {
        store.versions(move |read| {
            versions.try_set(match read {
                Ok(none) if none.is_empty() => Err(NONE_YET.into()),
                read => read,
            });
        });
    });
    read.run(());
    let list = NodeRef::<html::Div>::new();
    let delete = Callback::new(move |revision| {
        _ = list.get_untracked().map(|list| list.focus());
        let then = Closure::once_into_js(move || _ = read.try_run(()));
        store.library().remove_version(revision, then);
    });
    let content = move || match versions.get() {
        Ok(versions) => {
            let rows = versions.into_iter().map(|version| view! { <Row version delete close /> });
            view! { <ul>{rows.collect_view()}</ul> }.into_any()
        }
        Err(message) => view! { <p class="project-empty">{message}</p> }.into_any(),
    };
    view! {
        <div node_ref=list class="project-rows" tabindex="-1">
            {content}
        </div>
        <div class="dialog-actions">
            <p class="about">"What you restore over is kept as a version too."</p>
            <CloseButton close />
        </div>
    }
}

#[component]
fn Row(version: Version, delete: Callback<u32>, close: Callback<()>) -> impl IntoView {
    let store = ProjectStore::current();
    let Version { revision, when, detail } = version;
    let is_deleting = RwSignal::new(false);
    let deleter = NodeRef::<html::Button>::new();
    let command = |label: &'static str, action: fn(&Library, u32)| {
        // After a question, the second half of a double click would hit one of these.
        let run = move |event: web_sys::MouseEvent| {
            if event.detail() < 2 {
                action(&store.library(), revision);
                close.run(());
            }
        };
        view! {
            <button class="tool has-label" aria-label=format!("{label}: {when}") on:click=run>
                {label}
            </button>
        }
    };
    let commands = [command("View", Library::open_version), command("Restore", Library::restore)];
    let back = Callback::new(move |()| {
        is_deleting.set(false);
        // Queued behind the rendering of the row, since a hidden button takes no focus.
        leptos::task::spawn_local(async move { _ = deleter.get_untracked().map(|it| it.focus()) });
    });
    let delete = Callback::new(move |()| delete.run(revision));
    let (label, question) =
        (format!("Delete: {when}"), format!("Delete this version ({when}) for good?"));
    let confirmation = move || {
        let question = question.clone();
        is_deleting.get().then(|| view! { <ConfirmDelete question delete back /> })
    };
    view! {
        <li>
            <div class="project-row" hidden=is_deleting>
                <p class="project-name">
                    <strong>{when}</strong>
                    <small>
                        <MessageText text=detail />
                    </small>
                </p>
                {commands}
                <button
                    node_ref=deleter
                    class="tool has-label"
                    aria-label=label
                    on:click=move |_| is_deleting.set(true)
                >
                    "Delete"
                </button>
            </div>
            {confirmation}
        </li>
    }
}

//! The earlier versions of the open project, each to be looked at, compared with, restored or deleted.

use std::collections::HashMap;

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::prelude::Closure;

use super::confirm_delete::ConfirmDelete;
use crate::glue::Version;
use crate::page::comparison_commands::{ComparisonCommands, Source};
use crate::page::project_store::ProjectStore;
use crate::page::ui::dialog::CloseButton;
use crate::page::ui::message_text::MessageText;

/// By revision: what has changed in meaning since that version, if anything has.
type Summaries = RwSignal<HashMap<u32, Option<String>>>;

const NONE_YET: &str =
    "None yet. One is kept when you pause, every few minutes, and before a large deletion.";

#[component]
pub fn VersionList(close: Callback<()>) -> impl IntoView {
    let store = ProjectStore::current();
    let versions = RwSignal::new(Err::<Vec<Version>, _>("Reading…".to_owned()));
    let read = Callback::new(move |()| {
        store.versions(move |read| {
            versions.try_set(match read {
                Ok(none) if none.is_empty() => Err(NONE_YET.into()),
                read => read,
            });
        });
    });
    read.run(());
    let (commands, summaries) = (ComparisonCommands::current(), Summaries::default());
    // One at a time, so that closing the list ends the work.
    let next = Memo::new(move |_| {
        let mut revisions = versions.get().ok()?.into_iter().map(|it: Version| it.revision);
        revisions.find(|it| !summaries.read().contains_key(it))
    });
    Effect::new(move || {
        let Some(revision) = next.get() else { return };
        commands.summarize(revision, move |line| {
            _ = summaries.try_update(|it| it.insert(revision, line))
        });
    });
    let list = NodeRef::<html::Div>::new();
    let delete = Callback::new(move |revision| {
        _ = list.get_untracked().map(|list| list.focus());
        let then = Closure::once_into_js(move || _ = read.try_run(()));
        store.library().remove_version(revision, then);
    });
    let content = move || match versions.get() {
        Ok(versions) => {
            let rows = versions
                .into_iter()
                .map(|version| view! { <Row version summaries delete close /> });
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
fn Row(
    version: Version,
    summaries: Summaries,
    delete: Callback<u32>,
    close: Callback<()>,
) -> impl IntoView {
    let store = ProjectStore::current();
    let Version { revision, when, detail } = version;
    let is_deleting = RwSignal::new(false);
    let deleter = NodeRef::<html::Button>::new();
    let command = |label: &'static str, action: Callback<()>| {
        // After a question, the second half of a double click would hit one of these.
        let run = move |event: web_sys::MouseEvent| {
            if event.detail() < 2 {
                action.run(());
                close.run(());
            }
        };
        view! {
            <button class="tool has-label" aria-label=format!("{label}: {when}") on:click=run>
                {label}
            </button>
        }
    };
    let comparisons = ComparisonCommands::current();
    let commands = [
        command(
            "Compare",
            Callback::new(move |()| comparisons.compare_with(Source::Version(revision))),
        ),
        command("View", Callback::new(move |()| store.library().open_version(revision))),
        command("Restore", Callback::new(move |()| store.library().restore(revision))),
    ];
    let summary = Memo::new(move |_| summaries.read().get(&revision).cloned().flatten());
    let summary = move || {
        summary.get().map(|text| view! { <span class="version-changes">"Since then: " <MessageText text /></span> })
    };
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
                    {summary}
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

//! The earlier versions of the open project, each to be looked at or restored.

use leptos::prelude::*;

use super::CloseButton;
use crate::page::documents::{Documents, Library, Version};
use crate::page::ui::prose::Prose;

const NONE_YET: &str =
    "None yet. One is kept when you pause, every few minutes, and before a large deletion.";

#[component]
pub fn VersionList(close: Callback<()>) -> impl IntoView {
    let documents = Documents::current();
    let versions = RwSignal::new(Err("Reading…".to_owned()));
    documents.versions(move |read| {
        versions.try_set(match read {
            Ok(none) if none.is_empty() => Err(NONE_YET.into()),
            read => read,
        });
    });
    let row = move |Version { revision, when, detail }| {
        let command = |label: &'static str, action: fn(&Library, u32)| {
            let run = move |_| {
                action(&documents.library(), revision);
                close.run(());
            };
            view! {
                <button class="tool has-label" aria-label=format!("{label}: {when}") on:click=run>
                    {label}
                </button>
            }
        };
        let commands =
            [command("View", Library::open_version), command("Restore", Library::restore)];
        view! {
            <li class="project-row">
                <p class="project-name">
                    <strong>{when}</strong>
                    <small>
                        <Prose text=detail />
                    </small>
                </p>
                {commands}
            </li>
        }
    };
    let content = move || match versions.get() {
        Ok(versions) => {
            let rows = versions.into_iter().map(row).collect_view();
            view! { <ul class="project-rows">{rows}</ul> }.into_any()
        }
        Err(message) => view! { <p class="project-empty">{message}</p> }.into_any(),
    };
    view! {
        {content}
        <div class="dialog-actions">
            <p class="about">"What you restore over is kept as a version too."</p>
            <CloseButton close />
        </div>
    }
}

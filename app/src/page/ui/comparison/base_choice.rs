//! Asks what the project is to be compared with.

use leptos::prelude::*;

use crate::glue::{ProjectSummary, SaveStatus};
use crate::page::comparison_commands::{ComparisonCommands, Source};
use crate::page::project_store::ProjectStore;
use crate::page::ui::dialog::CloseButton;

#[component]
pub fn BaseChoice(close: Callback<()>, #[prop(into)] list_versions: Callback<()>) -> impl IntoView {
    let (commands, state) = (ComparisonCommands::current(), ProjectStore::current().state);
    let choose = move |source: Source| {
        commands.compare_with(source);
        close.run(());
    };
    let is_stored = state.read_untracked().status != SaveStatus::Untouched;
    let others = state.read_untracked().projects.clone().into_iter();
    let others = others.filter(|it| !it.is_open && !it.is_newer);
    let others: Vec<_> = others
        .map(|ProjectSummary { id, title, detail, .. }| {
            view! { <Choice title detail action=move || choose(Source::Project(&id)) /> }
        })
        .collect();
    let has_others = !others.is_empty();
    view! {
        <div class="project-rows base-choice">
            <ul>
                <Choice title="As it was opened" detail="All that you have changed since" action=move || choose(Source::AsOpened) />
                {is_stored.then(|| view! { <Choice title="An earlier version…" detail="One of those that are kept as you work" action=list_versions /> })}
                <Choice title="A file or a package…" detail="YAML, zip, tar or tar.gz" action=move || choose(Source::Files) />
                <Choice title="A folder…" detail="With all that is in it" action=move || choose(Source::Folder) />
            </ul>
            {has_others.then(|| view! { <h3 class="caption">"Another project"</h3> <ul>{others}</ul> })}
        </div>
        <div class="dialog-actions">
            <p class="about">"What you choose is the old side, and the open project the new one."</p>
            <CloseButton close />
        </div>
    }
}

#[component]
fn Choice(
    #[prop(into)] title: String,
    #[prop(into)] detail: String,
    #[prop(into)] action: Callback<()>,
) -> impl IntoView {
    view! {
        <li class="project-row">
            <button class="project-name" on:click=move |_| action.run(())>
                <strong>{title}</strong>
                <small>{detail}</small>
            </button>
        </li>
    }
}

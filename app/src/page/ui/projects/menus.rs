//! The top bar's menus of projects and of examples.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

use super::dialogs::{OpenDialog, ProjectDialog};
use crate::glue::{Example, ProjectSummary, SaveStatus};
use crate::page::project_store::ProjectStore;
use crate::page::ui::menu::{Menu, MenuItem};
use crate::page::upgrades::Upgrades;

const MAX_RECENT: usize = 5;

#[component]
pub fn ProjectMenu(opened: OpenDialog) -> impl IntoView {
    let (store, upgrades) = (ProjectStore::current(), Upgrades::current());
    // After the menu has given the focus back to its button, where the dialog will return it.
    let opens =
        move |dialog| move || _ = Timeout::new(0, move || opened.set(Some(dialog))).forget();
    let of_open_project = move || {
        (store.state.read_untracked().status != SaveStatus::Untouched).then(|| {
            view! {
                <MenuItem label="Rename…" action=opens(ProjectDialog::Rename) />
                <MenuItem label="Earlier versions…" action=opens(ProjectDialog::Versions) />
            }
        })
    };
    let recent = move || {
        let projects = store.state.read_untracked().projects.clone();
        let others = projects.into_iter().filter(|it| !it.is_open && !it.is_newer);
        let items = others.take(MAX_RECENT).map(|ProjectSummary { id, title, detail, .. }| {
            view! { <Entry title detail action=move || store.library().open(&id) /> }
        });
        items.collect_view()
    };
    view! {
        <Menu label=store.title>
            <MenuItem label="New project" action=move || store.library().open_blank() />
            {of_open_project()}
            <MenuItem label="Compare with…" action=opens(ProjectDialog::Compare) />
            <MenuItem label="Upgrade…" action=move || _ = Timeout::new(0, move || upgrades.open()).forget() />
            <MenuItem label="All projects…" action=opens(ProjectDialog::List) />
            <MenuItem label="Kept libraries…" action=opens(ProjectDialog::Libraries) />
            <div class="recent-projects" role="group" aria-label="Recent projects">
                {recent()}
            </div>
        </Menu>
    }
}

#[component]
pub fn ExamplesMenu() -> impl IntoView {
    let store = ProjectStore::current();
    let item = move |Example { title, summary }| {
        let wanted = title.clone();
        let action = move || store.library().open_example(&wanted);
        view! { <Entry title detail=summary action /> }
    };
    view! {
        <Menu label="Examples">{store.examples().into_iter().map(item).collect_view()}</Menu>
    }
}

#[component]
fn Entry(title: String, detail: String, #[prop(into)] action: Callback<()>) -> impl IntoView {
    view! {
        <button role="menuitem" tabindex="-1" on:click=move |_| action.run(())>
            <span>{title}</span>
            <small>{detail}</small>
        </button>
    }
}

//! The bar over the panes: which project is open, and the commands on the whole of it.

use leptos::prelude::*;

use super::files::{OpenButton, SaveButton};
use super::icon::{self, Icon};
use super::panes::PaneToggles;
use super::projects::{ExamplesMenu, OpenDialog, ProjectDialog, ProjectMenu};
use super::templates::TemplatesButton;
use super::theme::ThemeSwitch;
use crate::glue::SaveStatus;
use crate::page::project_store::ProjectStore;
use crate::page::session::Session;

#[component]
pub fn TopBar(shows_shortcuts: RwSignal<bool>, dialog: OpenDialog) -> impl IntoView {
    let store = ProjectStore::current();
    view! {
        <header class="top-bar">
            <h1>"toscope"</h1>
            <TemplatesButton />
            <ProjectMenu opened=dialog />
            <SavingState dialog />
            <div class="top-bar-group file-commands">
                <ExamplesMenu />
                <OpenButton />
                <button class="tool has-label copy-text" on:click=move |_| store.copy_text()>
                    "Copy"
                </button>
                <SaveButton />
                <button class="tool has-label compare" on:click=move |_| dialog.set(Some(ProjectDialog::Compare))>
                    "Compare"
                </button>
                <button
                    class="tool has-label"
                    on:click=move |_| dialog.set(Some(ProjectDialog::Share))
                >
                    "Share"
                </button>
            </div>
            <HistoryButtons />
            <PaneToggles />
            <div class="top-bar-group">
                <ThemeSwitch />
                <button
                    class="tool"
                    aria-label="Keys and notices"
                    title="Keys and notices (?)"
                    on:click=move |_| shows_shortcuts.set(true)
                >
                    <Icon path=icon::HELP />
                </button>
            </div>
        </header>
    }
}

/// Whether the project is saved, and whether the browser has promised to keep it.
#[component]
fn SavingState(dialog: OpenDialog) -> impl IntoView {
    let state = ProjectStore::current().state;
    let words = move || match state.read().status {
        _ if state.read().is_opening => "Opening…",
        SaveStatus::Untouched => "Nothing leaves your browser",
        SaveStatus::Saving => "Saving…",
        SaveStatus::Saved => "Saved in this browser",
        SaveStatus::Unsaved => "Not saved",
        SaveStatus::Behind => "Changed in another tab",
    };
    let may_be_cleared = move || {
        let state = state.read();
        state.status == SaveStatus::Saved && state.may_be_cleared && !state.is_opening
    };
    view! {
        <div class="top-bar-saving">
            <span
                class="top-bar-state"
                class:is-unsaved=move || state.read().status == SaveStatus::Unsaved
                class:is-opening=move || state.read().is_opening
            >
                {words}
            </span>
            <button
                class="top-bar-caveat"
                title="The browser has not promised to keep your projects"
                hidden=move || !may_be_cleared()
                on:click=move |_| dialog.set(Some(ProjectDialog::List))
            >
                "(may be cleared)"
            </button>
        </div>
    }
}

#[component]
fn HistoryButtons() -> impl IntoView {
    let session = Session::current();
    view! {
        <div class="top-bar-group">
            <button
                class="tool"
                data-repeats
                aria-label="Undo"
                title="Undo"
                disabled=move || !session.history.get().can_undo
                on:click=move |_| session.undo()
            >
                <Icon path=icon::UNDO />
            </button>
            <button
                class="tool"
                data-repeats
                aria-label="Redo"
                title="Redo"
                disabled=move || !session.history.get().can_redo
                on:click=move |_| session.redo()
            >
                <Icon path=icon::REDO />
            </button>
        </div>
    }
}

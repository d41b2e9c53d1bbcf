//! The bar over the panes: which project is open, and the commands on the whole of it.

use leptos::prelude::*;

use super::files::{OpenButton, SaveButton};
use super::icon::{self, Icon};
use super::panes::PaneToggles;
use super::projects::{ExamplesMenu, Opened, ProjectDialog, ProjectMenu};
use super::theme::ThemeSwitch;
use crate::page::documents::{Documents, Standing};
use crate::page::session::Session;

#[component]
pub fn TopBar(shows_keys: RwSignal<bool>, dialog: Opened) -> impl IntoView {
    let documents = Documents::current();
    view! {
        <header class="top-bar">
            <h1>"toscope"</h1>
            <ProjectMenu opened=dialog />
            <SavingState dialog />
            <div class="top-bar-group file-commands">
                <ExamplesMenu />
                <OpenButton />
                <button class="tool has-label copy-text" on:click=move |_| documents.copy_text()>
                    "Copy"
                </button>
                <SaveButton />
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
                    on:click=move |_| shows_keys.set(true)
                >
                    <Icon path=icon::HELP />
                </button>
            </div>
        </header>
    }
}

/// Whether the project is saved, and whether the browser has promised to keep it.
#[component]
fn SavingState(dialog: Opened) -> impl IntoView {
    let state = Documents::current().state;
    let words = move || match state.read().standing {
        _ if state.read().is_opening => "Opening…",
        Standing::Untouched => "Nothing leaves your browser",
        Standing::Saving => "Saving…",
        Standing::Saved => "Saved in this browser",
        Standing::Unsaved => "Not saved",
        Standing::Behind => "Changed in another tab",
    };
    let may_be_cleared = move || {
        let state = state.read();
        state.standing == Standing::Saved && state.may_be_cleared && !state.is_opening
    };
    view! {
        <div class="top-bar-saving">
            <span
                class="top-bar-state"
                class:is-unsaved=move || state.read().standing == Standing::Unsaved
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

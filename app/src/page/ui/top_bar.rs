//! The bar over the panes: which text is open, and the commands on the whole of it.

use leptos::prelude::*;

use super::file_button::FileButton;
use super::icon::{self, Icon};
use super::menu::{Menu, MenuItem};
use super::panes::PaneToggles;
use super::theme::ThemeSwitch;
use crate::page::documents::{Documents, EXAMPLES};
use crate::page::session::Session;

#[component]
pub fn TopBar(shows_keys: RwSignal<bool>) -> impl IntoView {
    let documents = Documents::current();
    let state = move || match documents.is_draft.get() {
        true => "Kept while this tab is open",
        false => "Nothing leaves your browser",
    };
    view! {
        <header class="top-bar">
            <h1>"toscope"</h1>
            <DraftsMenu />
            <span class="top-bar-state">{state}</span>
            <div class="top-bar-group file-commands">
                <ExamplesMenu />
                <FileButton
                    label="Open"
                    class="tool has-label"
                    on_pick=Callback::new(move |file| documents.open_file(&file))
                />
                <button class="tool has-label" on:click=move |_| documents.copy()>
                    "Copy"
                </button>
                <button class="tool has-label" on:click=move |_| documents.download()>
                    "Download"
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

#[component]
fn DraftsMenu() -> impl IntoView {
    let documents = Documents::current();
    let item = move |title: String| {
        view! {
            <MenuItem
                label=title.clone()
                detail="Set aside"
                action=move || documents.go_back_to(title.clone())
            />
        }
    };
    view! {
        <Menu label=documents.title>
            <MenuItem
                label="New"
                detail="An empty text to paste into"
                action=move || documents.open_blank()
            />
            {untrack(|| documents.set_aside()).into_iter().map(item).collect_view()}
        </Menu>
    }
}

#[component]
fn ExamplesMenu() -> impl IntoView {
    let documents = Documents::current();
    let items = move || {
        let items = EXAMPLES.iter().map(|example| {
            view! {
                <MenuItem
                    label=example.title
                    detail=example.summary
                    action=move || documents.open_example(example)
                />
            }
        });
        items.collect_view()
    };
    view! { <Menu label="Examples">{items()}</Menu> }
}

#[component]
fn HistoryButtons() -> impl IntoView {
    let session = Session::current();
    view! {
        <div class="top-bar-group">
            <button
                class="tool"
                aria-label="Undo"
                title="Undo"
                disabled=move || !session.history.get().can_undo
                on:click=move |_| session.undo()
            >
                <Icon path=icon::UNDO />
            </button>
            <button
                class="tool"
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

//! Quick open and the search in files: one dialog, and the buttons that open it.

use leptos::prelude::*;
use toscope_base::diagnostic::displayed;
use web_sys::MouseEvent;

use super::combobox::{Choice, Choices, Combobox, Listed};
use super::dialog::Dialog;
use super::icon::{self, Icon};
use super::message_text::pluralize;
use super::pane_layout::{Pane, PaneLayout};
use super::templates::give_way;
use crate::glue::{Hit, Hits};
use crate::page::project_check::ProjectCheck;
use crate::page::search::{FileSearch, SearchKind};
use crate::page::session::Session;

#[component]
pub fn SearchButtons() -> impl IntoView {
    let search = FileSearch::current();
    let button = move |kind, keys, path: &'static str| {
        view! {
            <button
                class="tool"
                aria-label=title(kind)
                title=format!("{} ({keys})", title(kind))
                on:click=move |_| search.kind.set(Some(kind))
            >
                <Icon path />
            </button>
        }
    };
    view! {
        {button(SearchKind::Names, "Ctrl+P", icon::GO_TO_FILE)}
        {button(SearchKind::Texts, "Ctrl+Shift+F", icon::SEARCH)}
    }
}

#[component]
pub fn SearchDialog() -> impl IntoView {
    let search = FileSearch::current();
    // A search in files is kept, for going from one match to the next.
    let (searched, matches_case) = (RwSignal::default(), RwSignal::default());
    let close = Callback::new(move |()| search.kind.set(None));
    let dialog = move |kind| {
        let is_open = Signal::derive(move || search.kind.get() == Some(kind));
        let text = if kind == SearchKind::Texts { searched } else { RwSignal::default() };
        view! {
            <Dialog title=title(kind) is_open on_cancel=close>
                <SearchBox kind text matches_case close />
            </Dialog>
        }
    };
    // A dialog stays after it has closed, or it could not give the focus back.
    let last = RwSignal::new(None);
    Effect::new(move || _ = search.kind.get().map(|kind| last.set(Some(kind))));
    move || last.get().map(dialog)
}

#[component]
fn SearchBox(
    kind: SearchKind,
    text: RwSignal<String>,
    matches_case: RwSignal<bool>,
    close: Callback<()>,
) -> impl IntoView {
    let (session, search) = (Session::current(), FileSearch::current());
    let (panes, check) = (PaneLayout::current(), ProjectCheck::current());
    let found = Memo::new(move |_| match kind {
        SearchKind::Names => search.find_files(&text.read()),
        SearchKind::Texts => search.find_text(&text.read(), matches_case.get()),
    });
    let listed = Memo::new(move |_| Listed { count: found.read().hits.len(), is_current: true });
    let choose = move |index: usize| {
        let Some(Hit { path, place, .. }) = found.read_untracked().hits.get(index).cloned() else {
            return;
        };
        close.run(());
        give_way(check);
        // After the dialog has given the focus back.
        PaneLayout::show(panes, Pane::Text, move || match place {
            Some(place) => session.go_to_location(&place, true),
            None => {
                session.open_tab(&path);
                session.after_edits(move || session.editor().focus());
            }
        });
    };
    let combobox = Combobox::new(text, listed, Callback::new(choose));
    let rows = move || {
        let hits = found.get().hits;
        let row = |(place, hit): (usize, &Hit)| {
            let starts_file = place == 0 || hits[place - 1].path != hit.path;
            view! { <HitRow combobox place hit=hit.clone() starts_file /> }
        };
        hits.iter().enumerate().map(row).collect_view()
    };
    let placeholder = if kind == SearchKind::Names { "Part of its path" } else { "Text" };
    // The box keeps the focus, and with it the keys.
    let keep_focus = |event: MouseEvent| event.prevent_default();
    view! {
        <div class="search">
            <div class="search-field">
                <Icon path=if kind == SearchKind::Names { icon::GO_TO_FILE } else { icon::SEARCH } />
                {combobox.input(title(kind).into(), placeholder)}
                <button
                    class="tool"
                    aria-label="Match case"
                    title="Match case"
                    aria-pressed=move || matches_case.get().to_string()
                    hidden=kind == SearchKind::Names
                    on:mousedown=keep_focus
                    on:click=move |_| *matches_case.write() ^= true
                >
                    "Aa"
                </button>
                <button class="tool" aria-label="Close" on:click=move |_| close.run(())>
                    <Icon path=icon::CLOSE />
                </button>
            </div>
            <Choices combobox label="Matches">{rows}</Choices>
            <p aria-live="polite">{move || summary(kind, &text.read(), &found.read())}</p>
        </div>
    }
}

/// The first match of a file has the file's path over it.
#[component]
fn HitRow(combobox: Combobox, place: usize, hit: Hit, starts_file: bool) -> impl IntoView {
    let path = displayed(&hit.path).into_owned();
    let line = hit.place.map(|it| it.position.line);
    // A URL may hold a password.
    let parts = if line.is_none() && path != hit.path { vec![path.clone()] } else { hit.parts };
    let part = |(index, part): (usize, String)| match index % 2 {
        0 => part.into_any(),
        _ => view! { <mark>{part}</mark> }.into_any(),
    };
    let heading = line.map(|_| {
        view! { <strong class:visually-hidden=!starts_file>{path}</strong> }
    });
    view! {
        <Choice combobox place>
            {heading}
            <div class:is-line=line.is_some()>
                {line.map(|line| view! { <small>{line}</small> })}
                <span>{parts.into_iter().enumerate().map(part).collect_view()}</span>
            </div>
        </Choice>
    }
}

fn title(kind: SearchKind) -> &'static str {
    match kind {
        SearchKind::Names => "Go to a file",
        SearchKind::Texts => "Search in files",
    }
}

fn summary(kind: SearchKind, typed: &str, Hits { hits, has_more }: &Hits) -> String {
    let files = pluralize(hits.chunk_by(|a, b| a.path == b.path).count(), "file");
    match kind {
        _ if *has_more => format!("The first {}. Type more to narrow them down.", hits.len()),
        SearchKind::Names if hits.is_empty() => "No file has these letters in its path.".into(),
        SearchKind::Names => files,
        SearchKind::Texts if typed.trim().is_empty() => "Type what to find in all files.".into(),
        SearchKind::Texts if hits.is_empty() => {
            "No match in the files that are read as text.".into()
        }
        SearchKind::Texts => format!("{} in {files}", pluralize(hits.len(), "line")),
    }
}

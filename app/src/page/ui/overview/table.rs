//! One table of the overview: a grid that the arrow keys move in, and the button that copies it.

use leptos::html;
use leptos::prelude::*;
use toscope_check::overview::{Column, Table};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, KeyboardEvent};

use super::cell::CellView;
use crate::page::diagram_model::DiagramModel;
use crate::page::notices::Notices;
use crate::page::ui::message_text::MessageText;
use crate::table_copy;

/// More are drawn on request.
const FIRST_ROWS: usize = 100;

/// Its rows and cells are updated in place, so that a fresh answer never takes away focus.
#[component]
pub fn TableView(table: Memo<Option<Table>>) -> impl IntoView {
    let title = Memo::new(move |_| table.read().as_ref().map(|it| it.kind.title()));
    let columns =
        Memo::new(move |_| table.read().as_ref().map_or(Vec::new(), |it| it.columns.clone()));
    let count = Memo::new(move |_| table.read().as_ref().map_or(0, |it| it.rows.len()));
    let notes = Memo::new(move |_| table.read().as_ref().map_or(Vec::new(), |it| it.notes.clone()));
    let most = RwSignal::new(FIRST_ROWS);
    let size = Memo::new(move |_| (count.get().min(most.get()), columns.read().len()));
    let last_focused = RwSignal::new((0, 0));
    let current = Memo::new(move |_| within(last_focused.get(), size.get()));
    let body = NodeRef::<html::Tbody>::new();
    let key_down = move |event: KeyboardEvent| {
        let Some(next) = next_place(&event, current.get_untracked()) else { return };
        event.prevent_default();
        let (row, column) = within(next, size.get_untracked());
        let selector = format!("tr:nth-of-type({}) > td:nth-of-type({})", row + 1, column + 1);
        let cell = body.get_untracked().and_then(|it| it.query_selector(&selector).ok()?);
        _ = cell.map(|it| it.unchecked_into::<HtmlElement>().focus());
    };
    let row = move |row: usize| {
        let cell = move |(at, column): (usize, Column)| {
            let cell = Memo::new(move |_| {
                let table = table.read();
                table
                    .as_ref()
                    .and_then(|it| it.rows.get(row)?.cells.get(at))
                    .cloned()
                    .unwrap_or_default()
            });
            let is_current = Memo::new(move |_| current.get() == (row, at));
            view! { <CellView cell column is_current on:focusin=move |_| last_focused.set((row, at)) /> }
        };
        let name = move || Some(table.read().as_ref()?.rows.get(row)?.cells.first()?.text.clone());
        view! {
            <tr data-row=name>
                <For
                    each=move || columns.get().into_iter().enumerate()
                    key=|(at, column)| (*at, column.heading.clone())
                    children=cell
                />
            </tr>
        }
    };
    let heading = |Column { heading, is_numeric }| {
        view! { <th scope="col" class:is-numeric=is_numeric>{heading}</th> }
    };
    let note = |text| view! { <p class="field-note"><MessageText text /></p> };
    let section = move |title: &'static str| {
        view! {
            <div class="overview-table" data-table=title>
                <div class="overview-caption">
                    <h3>{title}</h3>
                    <CopyButton table title />
                </div>
                <div class="overview-scroller">
                    <table role="grid" aria-label=title>
                        <thead>
                            <tr>{move || columns.get().into_iter().map(heading).collect_view()}</tr>
                        </thead>
                        <tbody node_ref=body on:keydown=key_down>
                            <For each=move || 0..size.get().0 key=Clone::clone children=row />
                        </tbody>
                    </table>
                </div>
                <button
                    class="link more-fields"
                    hidden=move || count.get() <= most.get()
                    on:click=move |_| most.set(usize::MAX)
                >
                    {move || format!("Show all {} rows", count.get())}
                </button>
                {move || notes.get().into_iter().map(note).collect_view()}
            </div>
        }
    };
    move || title.get().map(section)
}

#[component]
fn CopyButton(table: Memo<Option<Table>>, title: &'static str) -> impl IntoView {
    let (host, notices) = (DiagramModel::current().host, Notices::current());
    let copy = move |_| {
        let Some(table) = table.get_untracked() else { return };
        let on_done = Closure::once_into_js(move |is_copied: bool| match is_copied {
            true => notices.show_briefly("Copied the table."),
            false => notices.warn("The browser did not allow the table to be copied."),
        });
        let (text, html) = (table_copy::tab_separated(&table), table_copy::html(&table));
        host.read_value().copy_table(&text, &html, on_done);
    };
    view! {
        <button
            class="link"
            aria-label=format!("Copy the table {title}")
            title="For a spreadsheet or a document"
            on:click=copy
        >
            "Copy"
        </button>
    }
}

/// The row and the column that a key leads to, which may lie past the end.
fn next_place(event: &KeyboardEvent, (row, column): (usize, usize)) -> Option<(usize, usize)> {
    let is_command = event.ctrl_key() || event.meta_key();
    Some(match event.key().as_str() {
        _ if event.alt_key() => return None,
        "ArrowUp" => (row.saturating_sub(1), column),
        "ArrowDown" => (row + 1, column),
        "ArrowLeft" => (row, column.saturating_sub(1)),
        "ArrowRight" => (row, column + 1),
        "Home" => (if is_command { 0 } else { row }, 0),
        "End" => (if is_command { usize::MAX } else { row }, usize::MAX),
        _ => return None,
    })
}

fn within((row, column): (usize, usize), (rows, columns): (usize, usize)) -> (usize, usize) {
    (row.min(rows.saturating_sub(1)), column.min(columns.saturating_sub(1)))
}

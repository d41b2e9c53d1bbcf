//! One cell: its text with its marks, its keys, and the field that lies over it while it is edited.

use leptos::html;
use leptos::prelude::*;
use toscope_check::overview::{Cell, Column, Origin};
use web_sys::KeyboardEvent;

use super::cell_state::CellState;
use crate::page::ui::icon::{SeverityMark, severity_name};
use crate::page::ui::pane_layout::{Pane, PaneLayout};

#[component]
pub fn CellView(cell: Memo<Cell>, column: Column, is_current: Memo<bool>) -> impl IntoView {
    let (state, panes) = (CellState::new(cell), PaneLayout::current());
    let root = NodeRef::<html::Td>::new();
    let is_typing = Memo::new(move |_| state.is_typing());
    let is_link = Memo::new(move |_| cell.read().link.is_some());
    let severity = Memo::new(move |_| state.problems().iter().map(|it| it.severity).min());
    let follow = move || {
        state.follow_link();
        PaneLayout::show(panes, Pane::Inspector, || ());
    };
    let key_down = move |event: KeyboardEvent| {
        let is_command = event.ctrl_key() && !event.alt_key() || event.meta_key();
        let can_be_edited = state.can_be_edited();
        match event.key().as_str() {
            _ if is_command || state.is_typing() || event.default_prevented() => return,
            "Enter" | " " if is_link.get() => follow(),
            "Escape" if state.refusal().is_some() => state.draft.set(None),
            _ if !can_be_edited => return,
            "Enter" | "F2" | " " => state.begin(None),
            "Delete" | "Backspace" => {
                state.begin(Some(String::new()));
                state.commit();
            }
            key if key.chars().count() == 1 => state.begin(Some(key.into())),
            _ => return,
        }
        event.prevent_default();
    };
    let text = move || state.draft.get().map_or_else(|| cell.get().text, |it| it.text);
    let content = move || match is_link.get() {
        true => {
            view! { <button class="link" tabindex="-1" on:click=move |_| follow()>{text}</button> }
                .into_any()
        }
        false => view! { <span>{text}</span> }.into_any(),
    };
    let tag = move || {
        let word = match cell.read().origin {
            Origin::Default => "default",
            Origin::Input(_) | Origin::GivenInput(_) => "input",
            Origin::Function => "computed",
            Origin::Template | Origin::Incomplete => return None,
        };
        Some(view! { <small class="tag">{word}</small> })
    };
    let title = move || {
        let lines = state.problems().into_iter().map(|it| it.message).chain(state.explanation());
        Some(lines.collect::<Vec<_>>().join("\n").replace('`', "")).filter(|it| !it.is_empty())
    };
    let label = column.heading.clone();
    view! {
        <td
            node_ref=root
            class:is-numeric=column.is_numeric
            class:is-incomplete=move || cell.read().origin == Origin::Incomplete
            class:is-refused=move || state.refusal().is_some()
            data-column=column.heading
            data-worst=move || severity.get().map(severity_name)
            title=title
            tabindex=move || if is_current.get() { "0" } else { "-1" }
            aria-readonly=move || (!state.can_be_edited()).to_string()
            on:focusin=move |_| state.focus()
            on:keydown=key_down
            on:click=move |_| _ = (!is_typing.get()).then(|| state.begin(None))
        >
            {move || severity.get().map(|severity| view! { <SeverityMark severity /> })}
            {tag}
            {content}
            {move || is_typing.get().then(|| view! { <Editor state cell=root label=label.clone() /> })}
        </td>
    }
}

/// It commits when it loses the focus, so its keys only have to move that.
#[component]
fn Editor(state: CellState, cell: NodeRef<html::Td>, label: String) -> impl IntoView {
    let draft = state.draft.get_untracked();
    let (first, is_selected) = draft.map(|it| (it.text, it.is_selected)).unwrap_or_default();
    let input = NodeRef::<html::Input>::new();
    input.on_load(move |input| {
        // As a property of the view it would be set later, and undo the selection.
        input.set_value(&first);
        _ = input.focus();
        if is_selected {
            input.select();
        }
    });
    let leave = move || _ = cell.get_untracked().map(|it| it.focus());
    let key_down = move |event: KeyboardEvent| {
        let is_command = event.ctrl_key() || event.meta_key();
        match event.key().as_str() {
            // That Enter ends the composition of a character.
            _ if event.is_composing() => event.stop_propagation(),
            key @ ("Enter" | "Escape") => {
                event.prevent_default();
                _ = (key == "Escape").then(|| state.draft.set(None));
                leave();
            }
            "s" if is_command => leave(),
            // These move the caret, and undo what is typed here.
            "ArrowLeft" | "ArrowRight" | "Home" | "End" => event.stop_propagation(),
            "z" | "Z" | "y" if is_command => event.stop_propagation(),
            // The focus moves on from the cell, since this field is about to go.
            "ArrowUp" | "ArrowDown" | "Tab" => leave(),
            _ => {}
        }
    };
    view! {
        <input
            node_ref=input
            type="text"
            aria-label=label
            spellcheck="false"
            autocomplete="off"
            on:input=move |event| state.type_in(event_target_value(&event))
            on:keydown=key_down
            on:blur=move |_| state.commit()
        />
    }
}

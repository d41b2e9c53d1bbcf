//! Keeps the focus in the pane while its elements come and go.

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{FocusEvent, HtmlElement, Node};

/// The element that holds a field's value.
pub const CONTROL: &str = ".control";

/// Focuses the first match of `selector` inside `parent`, if both are still there.
pub fn first(parent: NodeRef<html::Div>, selector: &str) {
    let parent = parent.try_get_untracked().flatten();
    if let Some(found) = parent.and_then(|it| it.query_selector(selector).ok()?) {
        _ = found.unchecked_into::<HtmlElement>().focus();
    }
}

/// Whether the focus goes to something outside `parent`.
pub fn leaves(event: &FocusEvent, parent: NodeRef<html::Div>) -> bool {
    let next = event.related_target().and_then(|next| next.dyn_into::<Node>().ok());
    parent.try_get_untracked().flatten().is_some_and(|it| !it.contains(next.as_ref()))
}

/// The same for an answer that comes late: a control elsewhere, which the user has gone on to,
/// keeps the focus.
pub fn unless_moved_on(parent: NodeRef<html::Div>, selector: &str) {
    let Some(element) = parent.try_get_untracked().flatten() else { return };
    let in_use = ":is(input, textarea, select, [contenteditable]):focus";
    let other =
        element.closest(".toscope").ok().flatten().and_then(|it| it.query_selector(in_use).ok()?);
    if other.is_none_or(|other| element.contains(Some(&other))) {
        first(parent, selector);
    }
}

/// To be called before the children of `parent` change places: an element loses the focus when it
/// is moved.
pub fn keep_within(parent: NodeRef<html::Div>) {
    let parent = parent.try_get_untracked().flatten();
    if let Some(focused) = parent.and_then(|it| it.query_selector(":focus").ok()?) {
        queue_microtask(move || {
            let is_lost = focused
                .owner_document()
                .is_some_and(|page| page.active_element().is_none_or(|it| it.tag_name() == "BODY"));
            if is_lost {
                _ = focused.unchecked_into::<HtmlElement>().focus();
            }
        });
    }
}

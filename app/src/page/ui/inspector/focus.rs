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

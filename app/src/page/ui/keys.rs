//! Tells whose a key is, for the shortcuts that hold all over a page.

use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

pub const TEXT_FIELDS: &str = "input:not([type=checkbox], [type=radio]), textarea, .cm-content";

pub fn is_within(event: &KeyboardEvent, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

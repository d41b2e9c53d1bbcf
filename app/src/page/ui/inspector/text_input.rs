//! The keys, pastes and blurs of a control that is typed into.

use leptos::html;
use leptos::prelude::*;
use toscope_ide::Widget;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, FocusEvent, HtmlElement, HtmlInputElement, KeyboardEvent};

use super::field_state::FieldState;
use super::focus::{self, CONTROL};

/// Stands for a secret of any length.
pub const MASK: &str = "••••••••";

#[derive(Clone, Copy)]
pub struct TextInput {
    pub state: FieldState,
    pub frame: NodeRef<html::Div>,
    /// The blur of an element that is being replaced commits nothing.
    is_swapping: StoredValue<bool>,
    /// Where the next element's caret goes.
    caret: StoredValue<Option<u32>>,
}

impl TextInput {
    pub fn new(state: FieldState, frame: NodeRef<html::Div>) -> Self {
        Self { state, frame, is_swapping: StoredValue::new(false), caret: StoredValue::new(None) }
    }

    /// To be called when the control is about to be replaced.
    pub fn hand_over_focus(self) {
        let frame = self.frame.get_untracked();
        if let Some(frame) = frame.filter(|it| it.matches(":focus-within") == Ok(true)) {
            self.is_swapping.set_value(true);
            leptos::task::spawn_local(async move { self.take_focus(&frame) });
        }
    }

    pub fn key_down(self, event: &KeyboardEvent) {
        let is_command = event.ctrl_key() || event.meta_key();
        match event.key().as_str() {
            // That Enter ends the composition of a character.
            _ if event.is_composing() => {}
            "Enter" if !event.shift_key() => {
                event.prevent_default();
                self.state.commit();
            }
            "Escape" => self.state.revert(),
            "s" if is_command => self.state.commit(),
            // Until it is committed, typing is undone by the browser and not in the text.
            "z" | "Z" | "y" if is_command && self.state.is_dirty() => event.stop_propagation(),
            _ => {}
        }
    }

    /// A step from one half of a pair to the other commits nothing.
    pub fn blur(self, event: &FocusEvent) {
        let next = event.related_target().and_then(|next| next.dyn_into::<Element>().ok());
        let is_half = next.is_some_and(|it| it.matches(".half") == Ok(true));
        let stays = is_half && !focus::leaves(event, self.frame);
        if !stays && self.is_swapping.try_get_value() == Some(false) {
            self.state.commit();
        }
    }

    pub fn insert_lines(self, event: &Event, text: &str) {
        if self.state.is_locked() {
            return;
        }
        event.prevent_default();
        let input = event_target::<HtmlInputElement>(event);
        let value: Vec<u16> = input.value().encode_utf16().collect();
        let place = |at: Result<Option<u32>, _>| {
            at.ok().flatten().map_or(value.len(), |at| value.len().min(at as usize))
        };
        let before = String::from_utf16_lossy(&value[..place(input.selection_start())]) + text;
        self.caret.set_value(Some(before.encode_utf16().count() as u32));
        self.state
            .type_in(before + &String::from_utf16_lossy(&value[place(input.selection_end())..]));
    }

    fn take_focus(self, frame: &HtmlElement) {
        let Some(caret) = self.caret.try_update_value(Option::take) else { return };
        if let Ok(Some(control)) = frame.query_selector(CONTROL) {
            _ = control.unchecked_ref::<HtmlElement>().focus();
            if let (Some(at), Some(area)) =
                (caret, control.dyn_ref::<web_sys::HtmlTextAreaElement>())
            {
                _ = area.set_selection_range(at, at);
            }
        }
        self.is_swapping.set_value(false);
    }
}

pub fn placeholder(state: FieldState) -> String {
    let field = state.field.read();
    match (field.value.as_deref(), &field.widget, &field.default) {
        (Some(""), ..) => "empty".into(),
        (Some(_), _, None) => String::new(),
        (None, Widget::Version, None) => "not set, such as 1.2.0".into(),
        _ => unset_label(state),
    }
}

pub fn unset_label(state: FieldState) -> String {
    let field = state.field.read();
    match &field.default {
        Some(_) if field.secrecy.default && !state.is_revealed.get() => format!("{MASK} (default)"),
        Some(default) => format!("{} (default)", default.replace('\n', " ")),
        None => "not set".into(),
    }
}

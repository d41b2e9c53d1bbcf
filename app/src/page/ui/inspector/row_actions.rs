//! The menu of a listing's row, and the prompt that it opens under the rows.

use leptos::html;
use leptos::prelude::*;
use toscope_edit::{Detail, Intent};
use toscope_ide::{RowAction, RowActionKind};
use web_sys::KeyboardEvent;

use super::actions::menu;
use super::edits::Edits;
use super::focus;
use super::inline_prompt::{InlinePrompt, PromptKind};

/// One serves all rows of a listing, which are drawn anew at each change.
#[derive(Clone, Copy)]
pub struct RowActions {
    pub prompt: InlinePrompt,
    /// The row that gets the focus back.
    current: StoredValue<usize>,
    listing: NodeRef<html::Div>,
    edits: Edits,
}

impl RowActions {
    pub fn new(listing: NodeRef<html::Div>) -> Self {
        let current = StoredValue::new(0);
        let prompt = InlinePrompt::new(Callback::new(move |()| refocus(listing, current)));
        Self { prompt, current, listing, edits: Edits::current() }
    }

    pub fn menu(self, row: usize, name: String, actions: Vec<RowAction>) -> AnyView {
        let item = move |RowAction { label, kind }: RowAction| {
            (label, Callback::new(move |()| self.run(row, kind.clone())))
        };
        menu(name, Callback::new(move |()| actions.iter().cloned().map(item).collect()))
    }

    /// Alt and an arrow move the row, as they do an entry of a list.
    pub fn key_down(self, row: usize, actions: &[RowAction], event: &KeyboardEvent) {
        let is_meant = |action: &&RowAction| match action.kind {
            RowActionKind::Make(Detail::Move { up, .. }) => {
                event.alt_key() && event.key() == if up { "ArrowUp" } else { "ArrowDown" }
            }
            _ => false,
        };
        if let Some(action) = actions.iter().find(is_meant) {
            event.prevent_default();
            event.stop_propagation();
            self.run(row, action.kind.clone());
        }
    }

    fn run(self, row: usize, kind: RowActionKind) {
        let Self { prompt, current, listing, edits } = self;
        current.set_value(match kind {
            RowActionKind::Make(Detail::Move { up: true, .. }) => row.saturating_sub(1),
            RowActionKind::Make(Detail::Move { up: false, .. }) => row + 1,
            _ => row,
        });
        match kind {
            RowActionKind::Make(detail) => {
                edits.make_or_warn(detail, move || refocus(listing, current))
            }
            RowActionKind::Pick(picker_kind) => prompt.open(PromptKind::pick(picker_kind)),
            RowActionKind::Ask { prompt: label, suggested, action } => {
                prompt.open(PromptKind::name(label, suggested, move |answer| {
                    prompt.submit(Intent::Detail(action.clone().with_answer(answer)), || ());
                }));
            }
        }
    }
}

/// Once the rows are those of the new text.
fn refocus(listing: NodeRef<html::Div>, row: StoredValue<usize>) {
    request_animation_frame(move || {
        if let Some(row) = row.try_get_value() {
            focus::unless_moved_on(listing, &format!("li:nth-child({}) .actions button", row + 1));
        }
    });
}

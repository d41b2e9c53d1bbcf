//! Leads from one form to another, and keeps the focus in the pane meanwhile.

use leptos::html;
use leptos::prelude::*;
use toscope_base::ItemPath;

use crate::page::session::Session;

#[derive(Clone, Copy)]
pub struct FormNavigator {
    /// The element that scrolls the forms.
    pub body: NodeRef<html::Div>,
    pub session: Session,
    /// The member of a type that was last added or refined. Its field starts open.
    pub added: StoredValue<Option<ItemPath>>,
}

impl FormNavigator {
    pub fn current() -> Self {
        expect_context()
    }

    pub fn to(self, selection: ItemPath) {
        self.hold_focus();
        self.session.select(Some(selection));
    }

    /// For when the element with the focus is about to go away.
    pub fn hold_focus(self) {
        _ = self.body.get_untracked().map(|body| body.focus());
    }

    pub fn scroll_to_top(self) {
        _ = self.body.get_untracked().map(|body| body.set_scroll_top(0));
    }
}

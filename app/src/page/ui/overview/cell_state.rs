//! What the user has entered in one cell, on its way into the text.

use leptos::prelude::*;
use toscope_check::overview::{Cell, Editing, Origin};

use crate::page::notices::Notices;
use crate::page::overview::LiveOverview;
use crate::page::session::Session;
use crate::protocol::{Problem, Refusal};

/// The cell that had the focus last, which the footer speaks of.
#[derive(Clone, Copy, Default)]
pub struct FocusedCell(pub RwSignal<Option<CellState>>);

#[derive(Clone, Copy)]
pub struct CellState {
    pub cell: Memo<Cell>,
    /// Shown in place of the cell's text until the tables have it.
    pub draft: RwSignal<Option<Draft>>,
    focused: FocusedCell,
    live: LiveOverview,
    session: Session,
    notices: Notices,
}

#[derive(Clone, PartialEq)]
pub struct Draft {
    pub text: String,
    pub status: Status,
    /// Whether the next key replaces the text. It does not if a key has begun the edit.
    pub is_selected: bool,
    /// What the cell was when the edit began, with the text that a commit would leave as it is.
    editing: Editing,
}

#[derive(Clone, PartialEq)]
pub enum Status {
    Typing,
    Sent,
    Refused(Refusal),
}

impl CellState {
    pub fn new(cell: Memo<Cell>) -> Self {
        let this = Self {
            cell,
            draft: RwSignal::default(),
            focused: expect_context(),
            live: expect_context(),
            session: Session::current(),
            notices: Notices::current(),
        };
        // A cell that is removed while it has focus gets no blur.
        on_cleanup(move || {
            this.commit();
            if this.is_focused() {
                this.focused.0.try_set(None);
            }
        });
        this
    }

    pub fn focus(self) {
        self.focused.0.set(Some(self));
    }

    pub fn can_be_edited(self) -> bool {
        self.cell.read().editing.is_some() && !self.session.is_stale()
    }

    pub fn is_typing(self) -> bool {
        self.draft.read().as_ref().is_some_and(|it| it.status == Status::Typing)
    }

    pub fn refusal(self) -> Option<Refusal> {
        match self.draft.try_get()??.status {
            Status::Refused(refusal) => Some(refusal),
            _ => None,
        }
    }

    pub fn problems(self) -> Vec<Problem> {
        self.cell.try_with(|it| self.live.problems_at(&it.problems)).unwrap_or_default()
    }

    /// Where its value is from and what an edit does, unless that goes without saying.
    pub fn explanation(self) -> Option<String> {
        let Cell { origin, editing, .. } = self.cell.try_get()?;
        Some(match (origin, editing) {
            (Origin::Template, _) => return None,
            (Origin::Default, _) => {
                "The default of its type. An edit sets it in the template.".into()
            }
            (Origin::Input(name), Some(_)) => {
                format!(
                    "From the input `{name}`. An edit changes its default, wherever it is used."
                )
            }
            (Origin::Input(name), None) => {
                format!("From the input `{name}`. Change it under Inputs.")
            }
            (Origin::GivenInput(name), _) => {
                format!(
                    "From the input `{name}`, which is given this value. Change it where it is given."
                )
            }
            (Origin::Function, _) => "The result of a function. Change it in the inspector.".into(),
            (Origin::Incomplete, _) => {
                "A value is missing, as the note under the table says.".into()
            }
        })
    }

    /// Starts from `typed`, or else from what the cell shows.
    pub fn begin(self, typed: Option<String>) {
        let editing = self.cell.get_untracked().editing;
        let Some(mut editing) = editing.filter(|_| untrack(|| self.can_be_edited())) else {
            return;
        };
        let earlier = self.draft.get_untracked();
        if let Some(sent) = earlier.as_ref().filter(|it| it.status == Status::Sent) {
            editing.text.clone_from(&sent.text);
        }
        let is_selected = typed.is_none();
        let text = typed.or(earlier.map(|it| it.text)).unwrap_or_else(|| editing.text.clone());
        self.live.select(&editing.path);
        self.draft.set(Some(Draft { text, status: Status::Typing, is_selected, editing }));
    }

    pub fn type_in(self, text: String) {
        _ = self.draft.write().as_mut().map(|draft| draft.text = text);
    }

    pub fn commit(self) {
        let draft = self.draft.try_get_untracked().flatten();
        let Some(draft) = draft.filter(|it| it.status == Status::Typing) else { return };
        if draft.text == draft.editing.text {
            return self.draft.set(None);
        }
        let sent = Draft { status: Status::Sent, ..draft.clone() };
        self.draft.set(Some(sent.clone()));
        self.live.enter(&draft.editing, &draft.text, move |refusal| {
            let is_latest = self.draft.try_get_untracked().flatten().as_ref() == Some(&sent);
            if let Some(Refusal { message, .. }) = refusal.as_ref().filter(|_| !self.is_focused()) {
                self.notices.warn(format!("Not changed: {message}."));
            }
            if is_latest {
                self.draft.set(refusal.map(|it| Draft { status: Status::Refused(it), ..sent }));
            }
        });
    }

    pub fn follow_link(self) {
        _ = self.cell.get_untracked().link.map(|item| self.live.select(&item));
    }

    fn is_focused(self) -> bool {
        self.focused.0.try_get_untracked().flatten().is_some_and(|it| it.draft == self.draft)
    }
}

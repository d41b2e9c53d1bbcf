//! What the user has entered in one field, on its way into the text or the input overrides.

use leptos::prelude::*;
use toscope_edit::{Detail, Intent};
use toscope_ide::{Field, Widget};
use toscope_model::NewValue;

use super::edits::Edits;
use crate::protocol::{Refusal, Revision};
use crate::rebase::RebaseError;

#[derive(Clone, Copy)]
pub struct FieldState {
    pub field: Memo<Field>,
    pub refusal: RwSignal<Option<Refusal>>,
    /// Whether the user has asked to see its secrets.
    pub is_revealed: RwSignal<bool>,
    pub edits: Edits,
    /// Shown in place of the field's value until the text has it, so no answer overwrites typing.
    draft: RwSignal<Option<Draft>>,
    /// Counts drafts, so that the answer to one does not clear a later one.
    count: StoredValue<u32>,
}

#[derive(Clone)]
struct Draft {
    /// `None` to unset the property.
    value: Option<String>,
    /// As they were typed, where the control has two parts.
    parts: Option<[String; 2]>,
    status: DraftStatus,
    /// That of the form, when this was last typed in.
    revision: Revision,
}

#[derive(Clone, Copy, PartialEq)]
enum DraftStatus {
    /// The value is hidden, for another to be typed. Until one is, the text keeps it.
    Cleared,
    Typed,
    Sent,
}

impl FieldState {
    pub fn new(field: Memo<Field>, edits: Edits) -> Self {
        let this = Self {
            field,
            refusal: RwSignal::default(),
            is_revealed: RwSignal::default(),
            edits,
            draft: RwSignal::default(),
            count: StoredValue::default(),
        };
        // A field that is removed while it has focus gets no blur.
        on_cleanup(move || {
            if this.refusal.try_get_untracked() == Some(None) {
                this.commit();
            }
        });
        this
    }

    /// What the control shows; `None` when the property is not set.
    pub fn value(self) -> Option<String> {
        self.draft.get().map_or_else(|| self.in_text(), |draft| draft.value)
    }

    /// What one part of a control with two shows.
    pub fn half(self, which: usize) -> String {
        let parts = self.draft.get().map_or_else(|| self.field.read().parts.clone(), |it| it.parts);
        parts.map(|parts| parts[which].clone()).unwrap_or_default()
    }

    /// Whether something is typed that has not been committed.
    pub fn is_dirty(self) -> bool {
        self.status() == Some(DraftStatus::Typed)
    }

    pub fn is_masked(self) -> bool {
        self.field.read().secrecy.value && !self.is_revealed.get()
    }

    pub fn is_locked(self) -> bool {
        self.edits.session.is_stale()
    }

    pub fn type_in(self, text: String) {
        self.refusal.set(None);
        self.set_draft(Some(text), None, DraftStatus::Typed);
    }

    /// `whole` is the value that the parts come to.
    pub fn type_halves(self, parts: [String; 2], whole: String) {
        self.refusal.set(None);
        self.set_draft(Some(whole), Some(parts), DraftStatus::Typed);
    }

    /// Empties the control and leaves the text alone.
    pub fn clear(self) {
        self.set_draft(None, None, DraftStatus::Cleared);
    }

    pub fn revert(self) {
        self.refusal.set(None);
        self.draft.set(None);
    }

    pub fn commit(self) {
        let Some(field) = self.field.try_get_untracked() else { return };
        match self.status() {
            Some(DraftStatus::Typed) => {}
            Some(DraftStatus::Cleared) => return self.revert(),
            _ => return,
        }
        let Some(Draft { value, revision, .. }) = self.draft.get_untracked() else { return };
        if self.edits.session.log.try_with_value(|log| log.has_switched_file(revision))
            != Some(false)
        {
            self.warn_late(&field.name, &RebaseError::OtherFile.into());
            return self.revert();
        }
        let text = value.unwrap_or_default();
        match field.widget {
            Widget::Text if !text.is_empty() => self.set(text.clone(), NewValue::Text(text)),
            _ if text.trim().is_empty() => self.unset(),
            _ => self.set(text.clone(), NewValue::Yaml(text)),
        }
    }

    /// `shown` is `value` as the control shows it.
    pub fn set(self, shown: String, value: NewValue) {
        self.send(Some(shown), Some(value));
    }

    pub fn unset(self) {
        self.send(None, None);
    }

    /// An edit of this field that is not a typed value. `then` is called if it is made.
    pub fn act(self, detail: Detail, then: impl FnOnce() + 'static) {
        let name = self.field.read_untracked().name.clone();
        self.refusal.set(None);
        self.edits.make(Intent::Detail(detail), move |refusal| match refusal {
            Some(refusal) => self.show(&name, refusal),
            None => then(),
        });
    }

    /// Of an input.
    pub fn make_default(self) {
        self.commit();
        let name = self.field.read_untracked().name.clone();
        self.edits.session.make_default(name.clone(), move |refusal| self.show(&name, refusal));
    }

    fn in_text(self) -> Option<String> {
        let field = self.field.read();
        field.line.clone().or_else(|| field.value.clone())
    }

    fn status(self) -> Option<DraftStatus> {
        self.draft.try_get_untracked().flatten().map(|draft| draft.status)
    }

    fn send(self, shown: Option<String>, value: Option<NewValue>) {
        let session = self.edits.session;
        // With an earlier edit still on its way, the field's value is no guide.
        if shown == untrack(|| self.in_text()) && !session.has_queued_edits() {
            return self.revert();
        }
        self.refusal.set(None);
        let parts = self.draft.get_untracked().and_then(|it| it.parts).filter(|_| shown.is_some());
        self.set_draft(shown, parts, DraftStatus::Sent);
        let (count, Field { name, path, widget, .. }) =
            (self.count.get_value(), self.field.get_untracked());
        let input = name.clone();
        let then = move |refusal: Option<Refusal>| match (self.count.try_get_value(), refusal) {
            (Some(now), None) if now == count => self.revert(),
            (Some(now), Some(refusal)) if now == count => self.refused(refusal),
            (_, Some(refusal)) => self.warn_late(&name, &refusal),
            (_, None) => {}
        };
        let detail = match (path, value) {
            (None, value) => return session.override_input(input, value, move || then(None)),
            (Some(at), Some(NewValue::Text(text))) if widget == Widget::Text => {
                Detail::Enter { at, text }
            }
            (Some(at), Some(value)) => Detail::Set { at, value },
            (Some(at), None) => Detail::Unset { at },
        };
        self.edits.make(Intent::Detail(detail), then);
    }

    fn show(self, name: &str, refusal: Refusal) {
        if let Some(Some(refusal)) = self.refusal.try_set(Some(refusal)) {
            self.warn_late(name, &refusal);
        }
    }

    /// For a refusal whose field has gone, or has moved on.
    fn warn_late(self, name: &str, Refusal { message, .. }: &Refusal) {
        self.edits.warn(format!("`{name}` was not changed: {message}."));
    }

    fn refused(self, refusal: Refusal) {
        // What was typed stays, to be fixed. A tick or a choice goes back.
        let is_typed =
            !matches!(self.field.read_untracked().widget, Widget::Checkbox | Widget::Choice(_));
        let typed = self.draft.get_untracked().filter(|it| is_typed && it.value.is_some());
        self.draft.set(typed.map(|draft| Draft { status: DraftStatus::Typed, ..draft }));
        self.refusal.set(Some(refusal));
    }

    fn set_draft(self, value: Option<String>, parts: Option<[String; 2]>, status: DraftStatus) {
        *self.count.write_value() += 1;
        let revision = self.edits.session.reported.get_value();
        self.draft.set(Some(Draft { value, parts, status, revision }));
    }
}

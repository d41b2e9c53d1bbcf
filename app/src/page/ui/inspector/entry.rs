//! What the user has entered in one field, on its way into the text or the tried values.

use leptos::prelude::*;
use toscope_core::{Field, Intent, NewValue, PropertyOwner, Widget};

use crate::page::session::Session;
use crate::page::ui::Notices;
use crate::protocol::Refusal;

#[derive(Clone, Copy)]
pub struct Entry {
    pub field: Memo<Field>,
    pub refusal: RwSignal<Option<Refusal>>,
    /// Shown in place of the field's value until the text has it, so no answer overwrites typing.
    draft: RwSignal<Option<Draft>>,
    /// Counts drafts, so that the answer to one does not clear a later one.
    count: StoredValue<u32>,
    target: StoredValue<Target>,
    session: Session,
    notices: Option<Notices>,
}

/// What a field gives a value to.
#[derive(Clone, PartialEq)]
pub enum Target {
    Property(PropertyOwner),
    Input,
}

#[derive(Clone)]
struct Draft {
    /// `None` to unset the property.
    value: Option<String>,
    is_sent: bool,
}

impl Entry {
    pub fn new(target: Target, field: Memo<Field>) -> Self {
        let this = Self {
            field,
            refusal: RwSignal::default(),
            draft: RwSignal::default(),
            count: StoredValue::default(),
            target: StoredValue::new(target),
            session: Session::current(),
            notices: use_context(),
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
        self.draft.get().map_or_else(|| self.field.read().value.clone(), |draft| draft.value)
    }

    /// Whether something is typed that has not been committed.
    pub fn is_dirty(self) -> bool {
        self.draft.try_get_untracked().flatten().is_some_and(|draft| !draft.is_sent)
    }

    pub fn type_in(self, text: String) {
        self.refusal.set(None);
        self.set_draft(Some(text), false);
    }

    pub fn revert(self) {
        self.refusal.set(None);
        self.draft.set(None);
    }

    pub fn commit(self) {
        let Some(field) = self.field.try_get_untracked().filter(|_| self.is_dirty()) else {
            return;
        };
        let text = untrack(|| self.value()).unwrap_or_default();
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

    /// Of an input.
    pub fn make_default(self) {
        self.commit();
        let name = self.field.read_untracked().name.clone();
        self.session.make_default(name.clone(), move |refusal| {
            if let Some(Some(refusal)) = self.refusal.try_set(Some(refusal)) {
                self.tell_late(&name, &refusal);
            }
        });
    }

    fn send(self, shown: Option<String>, value: Option<NewValue>) {
        // With an earlier edit still on its way, the field's value is no guide.
        if shown == self.field.read_untracked().value && !self.session.has_queued_edits() {
            return self.revert();
        }
        self.refusal.set(None);
        self.set_draft(shown, true);
        let (count, property) = (self.count.get_value(), self.field.read_untracked().name.clone());
        let name = property.clone();
        let then = move |refusal: Option<Refusal>| match (self.count.try_get_value(), refusal) {
            (Some(now), None) if now == count => self.revert(),
            (Some(now), Some(refusal)) if now == count => self.refused(refusal),
            (_, Some(refusal)) => self.tell_late(&name, &refusal),
            (_, None) => {}
        };
        match (self.target.get_value(), value) {
            (Target::Input, value) => self.session.try_input(property, value, move || then(None)),
            (Target::Property(owner), Some(value)) => {
                self.session.edit(Intent::SetProperty { owner, property, value }, then);
            }
            (Target::Property(owner), None) => {
                self.session.edit(Intent::UnsetProperty { owner, property }, then);
            }
        }
    }

    /// For a refusal whose field has gone, or has moved on.
    fn tell_late(self, name: &str, Refusal { message, .. }: &Refusal) {
        _ = self.notices.map(|it| it.warn(format!("`{name}` was not changed: {message}.")));
    }

    fn refused(self, refusal: Refusal) {
        // What was typed stays, to be mended. A tick or a choice goes back.
        let is_typed =
            !matches!(self.field.read_untracked().widget, Widget::Checkbox | Widget::Choice(_));
        let typed = untrack(|| self.value()).filter(|_| is_typed);
        self.draft.set(typed.map(|text| Draft { value: Some(text), is_sent: false }));
        self.refusal.set(Some(refusal));
    }

    fn set_draft(self, value: Option<String>, is_sent: bool) {
        *self.count.write_value() += 1;
        self.draft.set(Some(Draft { value, is_sent }));
    }
}

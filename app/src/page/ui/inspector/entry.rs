//! What the user has entered in one field, on its way into the text.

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
    owner: StoredValue<PropertyOwner>,
    session: Session,
    notices: Option<Notices>,
}

#[derive(Clone)]
struct Draft {
    /// `None` to unset the property.
    value: Option<String>,
    is_sent: bool,
}

impl Entry {
    pub fn new(owner: PropertyOwner, field: Memo<Field>) -> Self {
        let this = Self {
            field,
            refusal: RwSignal::default(),
            draft: RwSignal::default(),
            count: StoredValue::default(),
            owner: StoredValue::new(owner),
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
        let (owner, property) = self.address();
        self.send(Some(shown), Intent::SetProperty { owner, property, value });
    }

    pub fn unset(self) {
        let (owner, property) = self.address();
        self.send(None, Intent::UnsetProperty { owner, property });
    }

    fn send(self, shown: Option<String>, intent: Intent) {
        // With an earlier edit still on its way, the field's value is no guide.
        if shown == self.field.read_untracked().value && !self.session.has_queued_edits() {
            return self.revert();
        }
        self.refusal.set(None);
        self.set_draft(shown, true);
        let (count, (_, property)) = (self.count.get_value(), self.address());
        self.session.edit(intent, move |refusal| match (self.count.try_get_value(), refusal) {
            (Some(now), None) if now == count => self.revert(),
            (Some(now), Some(refusal)) if now == count => self.refused(refusal),
            (_, Some(Refusal { message, .. })) => {
                _ = self
                    .notices
                    .map(|it| it.warn(format!("`{property}` was not changed: {message}.")));
            }
            (_, None) => {}
        });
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

    fn address(self) -> (PropertyOwner, String) {
        (self.owner.get_value(), self.field.read_untracked().name.clone())
    }
}

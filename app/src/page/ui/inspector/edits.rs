//! Carries out what a form asks for, and keeps the definition form that it stands in up to date.

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_edit::{Detail, Intent};
use toscope_ide::{DefinitionForm, Field};

use crate::page::notices::Notices;
use crate::page::session::Session;
use crate::protocol::queries::form::DefinitionFormOf;
use crate::protocol::{Problem, Refusal};
use crate::rebase::Versioned;

#[derive(Clone, Copy)]
pub struct Edits {
    pub session: Session,
    /// The field that they are of. It says where its value is when their turn comes.
    field: Option<Memo<Versioned<Field>>>,
    definition_form: Option<LiveDefinitionForm>,
    notices: Option<Notices>,
}

/// A definition form that is fetched after each analysis, and stays while the text is unreadable.
#[derive(Clone, Copy)]
pub struct LiveDefinitionForm {
    pub definition_form: RwSignal<Option<Versioned<DefinitionForm>>>,
    item: StoredValue<ItemPath>,
    /// Whether it is of the report's text, so that the indices of its problems hold.
    is_current: RwSignal<bool>,
    session: Session,
}

impl Edits {
    pub fn current() -> Self {
        let (definition_form, notices) = (use_context(), use_context());
        Self { session: Session::current(), field: None, definition_form, notices }
    }

    pub fn of(field: Memo<Versioned<Field>>) -> Self {
        Self { field: Some(field), ..Self::current() }
    }

    /// `then` is called when the form shows the result.
    pub fn make(self, intent: Intent, then: impl FnOnce(Option<Refusal>) + 'static) {
        let then: Box<dyn FnOnce(Option<Refusal>)> = Box::new(then);
        let done = move |refusal: Option<Refusal>| match self
            .definition_form
            .filter(|_| refusal.is_none())
        {
            Some(definition_form) => definition_form.reload(Box::new(move || then(None))),
            None => then(refusal),
        };
        match self.at_field(intent.clone()) {
            Some(versioned) => {
                self.session.edit_versioned(versioned, move || self.at_field(intent.clone()), done)
            }
            None => self.session.edit(intent, done),
        }
    }

    /// `intent` with the path that the field has now, unless the field is gone.
    fn at_field(self, intent: Intent) -> Option<Versioned<Intent>> {
        let Intent::Detail(mut detail) = intent else { return None };
        let at =
            self.field?.try_with_untracked(|versioned| versioned.find(|it| it.path.clone()))??;
        *detail.path_mut()? = at.value;
        Some(Versioned { revision: at.revision, value: Intent::Detail(detail) })
    }

    /// For an edit whose refusal has no field to stand at.
    pub fn make_or_warn(self, detail: Detail, then: impl FnOnce() + 'static) {
        self.make(Intent::Detail(detail), move |refusal| match refusal {
            Some(Refusal { message, .. }) => self.warn(format!("Not changed: {message}.")),
            None => then(),
        });
    }

    pub fn warn(self, message: String) {
        _ = self.notices.map(|notices| notices.warn(message));
    }

    pub fn problems_at(self, indices: &[usize]) -> Vec<Problem> {
        match self.definition_form {
            Some(definition_form) if definition_form.is_current.get() => {
                self.session.reported_at(indices)
            }
            Some(_) => Vec::new(),
            None => self.session.problems_at(indices),
        }
    }
}

impl LiveDefinitionForm {
    pub fn new(item: ItemPath) -> Self {
        let this = Self {
            definition_form: RwSignal::default(),
            item: StoredValue::new(item),
            is_current: RwSignal::default(),
            session: Session::current(),
        };
        Effect::new(move || {
            this.is_current.set(false);
            if this.session.report.read().is_some() && !this.session.is_stale() {
                this.reload(Box::new(|| ()));
            }
        });
        this
    }

    fn reload(self, then: Box<dyn FnOnce()>) {
        let Some(item) = self.item.try_get_value() else { return then() };
        self.session.query(DefinitionFormOf(item), move |result| {
            if let Ok(definition_form) = result {
                let revision = self.session.revision();
                self.definition_form
                    .try_set(definition_form.map(|value| Versioned { revision, value }));
                self.is_current.try_set(true);
            }
            then();
        });
    }
}

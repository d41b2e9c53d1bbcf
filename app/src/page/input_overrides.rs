//! The commands that override the values of inputs. Only `make_default` changes the text.

use leptos::prelude::*;
use toscope_base::ItemKind;
use toscope_edit::Intent;
use toscope_ide::{Field, Widget};
use toscope_model::NewValue;

use super::host::{from_stored, to_js};
use super::session::Session;
use crate::glue::{StoredOverride, StoredOverrides};
use crate::protocol::queries::form::SwapInputNames;
use crate::protocol::{InputOverrides, Refusal, RenameTarget, Renamed, TextFile};
use crate::scheduler::QueryError;

impl Session {
    /// `None` forgets the override. `then` is called when the page shows the result.
    pub fn override_input(
        self,
        name: String,
        value: Option<NewValue>,
        then: impl FnOnce() + 'static,
    ) {
        // A field commits as it is removed, which may be because another file has been opened.
        if self.input(&name).is_some() {
            self.change_overrides(|overrides| {
                overrides.values.retain(|(other, _)| *other != name);
                overrides.values.extend(value.map(|value| (name, value)));
            });
        }
        self.after_analysis(then);
    }

    pub fn set_inputs_file(self, file: Option<TextFile>) {
        self.change_overrides(|overrides| overrides.file = file);
    }

    /// Writes the value of an input into the text, as its default, and drops its override.
    pub fn make_default(self, name: String, refused: impl FnOnce(Refusal) + 'static) {
        self.after_edits(move || {
            let Some(before) = self.input(&name) else { return };
            let overridden = self.overrides.read_untracked().value(&name).cloned();
            let Some(value) = overridden.or_else(|| shown_value(&before)) else { return };
            let intent = Intent::SetInputDefault { input: name.clone(), value };
            self.edit(intent, move |refusal| {
                // The user may have declined a warning, and then the value stays.
                let is_made =
                    |now: Field| now.default != before.default || now.default == now.value;
                match refusal {
                    Some(refusal) => refused(refusal),
                    None if self.input(&name).is_some_and(is_made) => {
                        self.override_input(name, None, || ())
                    }
                    None => {}
                }
            });
        });
    }

    /// Keeps an input override with its input.
    pub(super) fn follow_input(self, renamed: &Renamed) {
        let RenameTarget::Item { kind: ItemKind::Input, workflow: None, file } = &renamed.what
        else {
            return;
        };
        let is_renamed = |(name, _): &(String, _)| *name == renamed.from || *name == renamed.to;
        if self.overrides.read_untracked().values.iter().any(is_renamed) {
            self.change_overrides(|overrides| {
                overrides.values.iter_mut().for_each(|(name, _)| renamed.apply(name))
            });
        }
        if self.contents.read_untracked().entry.as_ref() == Some(file) {
            self.follow_in_inputs_file(renamed.clone());
        }
    }

    fn follow_in_inputs_file(self, renamed: Renamed) {
        let Some(TextFile { name, text }) = self.overrides.get_untracked().file else { return };
        let query = SwapInputNames { text, from: renamed.from.clone(), to: renamed.to.clone() };
        self.query(query, move |result| match result {
            Ok(text) => self.set_inputs_file(Some(TextFile { name, text })),
            Err(QueryError::Stale) => self.follow_in_inputs_file(renamed),
            Err(QueryError::Failed(_)) => {}
        });
    }

    fn input(self, name: &str) -> Option<Field> {
        let report = self.report.try_get_untracked()??;
        report.inputs.iter().find(|input| input.name == name).cloned()
    }

    fn change_overrides(self, change: impl FnOnce(&mut InputOverrides)) {
        let mut overrides = self.overrides.get_untracked();
        change(&mut overrides);
        let InputOverrides { values, file } = overrides;
        let values = values.into_iter().map(|(name, value)| match value {
            NewValue::Text(text) => StoredOverride { name, text, is_yaml: false },
            NewValue::Yaml(text) => StoredOverride { name, text, is_yaml: true },
        });
        self.project().set_inputs(to_js(&StoredOverrides { values: values.collect(), file }));
    }

    /// Takes up the project's values, whenever they have changed.
    pub(super) fn load_overrides(self) {
        let StoredOverrides { values, file } = from_stored(self.project().inputs());
        let values = values.into_iter().map(|StoredOverride { name, text, is_yaml }| {
            (name, if is_yaml { NewValue::Yaml(text) } else { NewValue::Text(text) })
        });
        self.overrides.set(InputOverrides { values: values.collect(), file });
    }
}

/// The value of a field, as if it had been entered there.
fn shown_value(field: &Field) -> Option<NewValue> {
    let text = field.value.clone()?;
    Some(match &field.widget {
        Widget::Text => NewValue::Text(text),
        Widget::Choice(choices) => match choices.iter().find(|it| it.label == text) {
            Some(choice) => choice.value.clone(),
            None => NewValue::Yaml(text),
        },
        _ => NewValue::Yaml(text),
    })
}

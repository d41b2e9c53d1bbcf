//! The commands that try values for a template's inputs. Only `make_default` changes the text.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use toscope_core::{Field, Intent, NewValue, SymbolKind, Widget};

use super::host::{from_js, to_js};
use super::session::Session;
use crate::protocol::{File, Named, Refusal, Renamed, Trial};
use crate::queries::form::ExchangeInputs;
use crate::schedule::Unanswered;

/// A trial as the project keeps it: `TriedInputs` in `app/web/files/data.ts`.
#[derive(Default, Serialize, Deserialize)]
struct TriedInputs {
    values: Vec<TriedValue>,
    file: Option<File>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct TriedValue {
    name: String,
    text: String,
    is_yaml: bool,
}

impl Session {
    /// `None` forgets the tried value. `then` is called when the page shows the result.
    pub fn try_input(self, name: String, value: Option<NewValue>, then: impl FnOnce() + 'static) {
        // A field commits as it is removed, which may be because another file has been opened.
        if self.input(&name).is_some() {
            self.change_trial(|trial| {
                trial.values.retain(|(other, _)| *other != name);
                trial.values.extend(value.map(|value| (name, value)));
            });
        }
        self.after_analysis(then);
    }

    pub fn set_inputs_file(self, file: Option<File>) {
        self.change_trial(|trial| trial.file = file);
    }

    /// Writes the value of an input into the text, as its default, and stops trying it.
    pub fn make_default(self, name: String, refused: impl FnOnce(Refusal) + 'static) {
        self.after_edits(move || {
            let Some(before) = self.input(&name) else { return };
            let tried = self.trial.read_untracked().value(&name).cloned();
            let Some(value) = tried.or_else(|| shown_value(&before)) else { return };
            let intent = Intent::SetInputDefault { input: name.clone(), value };
            self.edit(intent, move |refusal| {
                // The user may have declined a caution, and then the value stays.
                let is_made =
                    |now: Field| now.default != before.default || now.default == now.value;
                match refusal {
                    Some(refusal) => refused(refusal),
                    None if self.input(&name).is_some_and(is_made) => {
                        self.try_input(name, None, || ())
                    }
                    None => {}
                }
            });
        });
    }

    /// Keeps a tried value with its input.
    pub(super) fn follow_input(self, renamed: &Renamed) {
        let Named::Symbol { kind: SymbolKind::Input, workflow: None, file } = &renamed.what else {
            return;
        };
        let is_renamed = |(name, _): &(String, _)| *name == renamed.from || *name == renamed.to;
        if self.trial.read_untracked().values.iter().any(is_renamed) {
            self.change_trial(|trial| {
                trial.values.iter_mut().for_each(|(name, _)| renamed.apply(name))
            });
        }
        if self.contents.read_untracked().entry.as_ref() == Some(file) {
            self.follow_in_inputs_file(renamed.clone());
        }
    }

    fn follow_in_inputs_file(self, renamed: Renamed) {
        let Some(File { name, text }) = self.trial.get_untracked().file else { return };
        let query = ExchangeInputs { text, from: renamed.from.clone(), to: renamed.to.clone() };
        self.ask(query, move |reply| match reply {
            Ok(text) => self.set_inputs_file(Some(File { name, text })),
            Err(Unanswered::Stale) => self.follow_in_inputs_file(renamed),
            Err(Unanswered::Failed(_)) => {}
        });
    }

    fn input(self, name: &str) -> Option<Field> {
        let report = self.report.try_get_untracked()??;
        report.inputs.open().into_iter().find(|input| input.name == name)
    }

    fn change_trial(self, change: impl FnOnce(&mut Trial)) {
        let mut trial = self.trial.get_untracked();
        change(&mut trial);
        let Trial { values, file } = trial;
        let values = values.into_iter().map(|(name, value)| match value {
            NewValue::Text(text) => TriedValue { name, text, is_yaml: false },
            NewValue::Yaml(text) => TriedValue { name, text, is_yaml: true },
        });
        self.project().set_inputs(to_js(&TriedInputs { values: values.collect(), file }));
    }

    /// Takes up the project's values, whenever they have changed.
    pub(super) fn load_trial(self) {
        let TriedInputs { values, file } = from_js(self.project().inputs());
        let values = values.into_iter().map(|TriedValue { name, text, is_yaml }| {
            (name, if is_yaml { NewValue::Yaml(text) } else { NewValue::Text(text) })
        });
        self.trial.set(Trial { values: values.collect(), file });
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

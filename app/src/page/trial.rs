//! The commands that try values for a template's inputs. Only `make_default` changes the text.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use toscope_core::{Field, Intent, NewValue, Widget};

use super::host::{from_js, to_js};
use super::session::Session;
use crate::protocol::{File, Refusal, Trial};

/// A trial as the project keeps it: `TriedInputs` in `app/web/project/data.ts`.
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

    fn input(self, name: &str) -> Option<Field> {
        let report = self.report.try_get_untracked()??;
        report.inputs.open().into_iter().find(|input| input.name == name)
    }

    fn change_trial(self, change: impl FnOnce(&mut Trial)) {
        self.trial.update(change);
        let Trial { values, file } = self.trial.get_untracked();
        let values = values.into_iter().map(|(name, value)| match value {
            NewValue::Text(text) => TriedValue { name, text, is_yaml: false },
            NewValue::Yaml(text) => TriedValue { name, text, is_yaml: true },
        });
        self.project().set_inputs(to_js(&TriedInputs { values: values.collect(), file }));
        self.analyze_again();
    }

    /// Takes up the values that a project was last left with.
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

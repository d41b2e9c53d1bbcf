//! How a cell is changed, and what a text that is typed into it means.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_model::NewValue;
use toscope_yaml::float_value;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Editing {
    /// Where the value is or would be written. For that of an input, this lies in its default.
    pub path: ItemPath,
    /// What an edit starts from.
    pub text: String,
    pub notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notation {
    Text,
    Number,
    /// A number alone keeps the unit that the cell has.
    Size,
    /// Its items are parted by commas, and need no brackets.
    List,
}

impl Editing {
    /// `None` unsets the value.
    pub fn value_of(&self, typed: &str) -> Option<NewValue> {
        let typed = Some(typed.trim()).filter(|it| !it.is_empty())?;
        let unit = self.text.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
        let has_unit = !unit.is_empty() && unit.len() < self.text.len();
        Some(match self.notation {
            Notation::Text => NewValue::Text(typed.into()),
            Notation::Size if has_unit && float_value(typed).is_some() => {
                NewValue::Yaml(format!("{typed}{unit}"))
            }
            Notation::List if !typed.starts_with(['[', '{']) => {
                NewValue::Yaml(format!("[{typed}]"))
            }
            _ => NewValue::Yaml(typed.into()),
        })
    }
}

//! One value as the inspector shows and edits it, as plain data.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_base::source::Span;
use toscope_edit::Detail;
use toscope_model::NewValue;

use super::orchestration::Evaluated;
use super::picker::AddButton;

/// A property, an entry of one, or any other value. Its texts are as the widget shows them: the
/// string itself for [`Widget::Text`] and [`Widget::Choice`], and YAML for the others. A string that
/// looks like a function call stands in quotes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    /// `None` for an input, whose value is an override and not in the text.
    pub path: Option<ItemPath>,
    /// Such as `integer` or `list of string`. `None` when no definition is known.
    pub type_name: Option<String>,
    /// Whether the template must give a value: required, and without a default.
    pub required: bool,
    pub description: Option<String>,
    /// Each in words, such as `at least 1`.
    pub constraints: Vec<String>,
    /// The full name of the ancestor type that defines it, when it is inherited.
    pub inherited_from: Option<String>,
    pub default: Option<String>,
    /// `None` when the template does not set it.
    pub value: Option<String>,
    /// The value on one line, where its `children` show its parts.
    pub line: Option<String>,
    /// The value in the two parts that its widget has.
    pub parts: Option<[String; 2]>,
    /// `None` unless the value, or the default in its place, holds a function call.
    pub evaluated: Option<Evaluated>,
    /// Where the template sets it, from the key to the end of the value.
    pub span: Option<Span>,
    /// A value that the type's own widget cannot show, such as a function call, gets `Yaml`.
    pub widget: Widget,
    pub secrecy: Secrecy,
    pub source: CallStatus,
    /// A free name for the input that the value could be moved to.
    pub input_name: Option<String>,
    /// Its members or entries. Those of an operation are its inputs, and those of an artifact its
    /// other keynames.
    pub children: Vec<Field>,
    /// It is not set, and has members that [`field`](crate::field()) would list.
    pub is_collapsed: bool,
    /// Where more children can be added.
    pub insertion_point: Option<InsertionPoint>,
    /// For an entry of a list or a map.
    pub position: Option<EntryPosition>,
    /// The member of a type that it stands for. Its children are then that member's other keynames.
    pub definition: Option<ItemPath>,
    /// What removes it, where that is more than unsetting its value.
    pub removal: Option<Detail>,
    /// They stand below its children.
    pub add_buttons: Vec<AddButton>,
    /// Indices into the analysis's diagnostics.
    pub problems: Vec<usize>,
}

impl Field {
    /// Whether a big form shows it without being asked.
    pub fn is_prominent(&self) -> bool {
        self.required || self.value.is_some() || self.position.is_some() || self.has_problem()
    }

    /// Whether it, or a field inside it, has one.
    pub fn has_problem(&self) -> bool {
        !self.problems.is_empty() || self.children.iter().any(Self::has_problem)
    }
}

/// What the filter of a form finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldMatches {
    /// In the order of their definitions.
    pub paths: Vec<ItemPath>,
    /// False if the search met one of its limits.
    pub is_complete: bool,
}

/// How a field is edited. What is typed into [`Widget::Text`] is sent as
/// [`Detail::Enter`](toscope_edit::Detail::Enter), and all else as [`NewValue::Yaml`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Widget {
    /// A string; it may have several lines.
    Text,
    Number,
    /// The value and the default are `true` or `false`.
    Checkbox,
    Choice(Vec<Choice>),
    /// Its parts are a number and a unit. `usual` is the unit to offer first.
    Amount {
        units: Vec<String>,
        usual: String,
    },
    Version,
    /// Its parts are the two bounds.
    Range,
    /// Its parts are the date with the time of day, and the zone.
    Timestamp,
    /// The name of a type, to be picked from [`PickerKind::Type`](super::PickerKind::Type).
    Type,
    #[default]
    Yaml,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// Equal to the field's value when this is the one chosen.
    pub label: String,
    pub value: NewValue,
}

/// Which of a field's texts hold a password, a token or the like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secrecy {
    pub value: bool,
    pub default: bool,
    pub evaluated: bool,
}

/// Whether a function gives the value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CallStatus {
    /// None can.
    #[default]
    Constant,
    /// None does, but one could.
    Literal,
    /// With the plain value that it comes to, if that is known.
    Call(Option<NewValue>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum InsertionPoint {
    /// The path of the next item.
    Item(ItemPath),
    /// The path of the map, and the word for one of its entries.
    Entry(ItemPath, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntryPosition {
    pub is_first: bool,
    pub is_last: bool,
}

//! What is asked on the way to a new type or a new constraint, as plain data.

use serde::{Deserialize, Serialize};
use toscope_base::{ItemPath, TypeKind};
use toscope_edit::Detail;
use toscope_model::NewValue;
use toscope_model::family::NodeFamily;
use toscope_syntax::grammar::Operator;

/// What a new type could derive from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ParentType {
    pub kind: TypeKind,
    /// Empty for no parent.
    pub name: String,
    pub family: NodeFamily,
    pub description: Option<String>,
}

impl ParentType {
    pub fn label(&self) -> &str {
        if self.name.is_empty() { "No parent" } else { &self.name }
    }

    /// The edit that derives the type `name` from it, in `file` or else in the entry file.
    pub fn create(&self, name: &str, file: Option<&str>) -> Detail {
        let item = ItemPath::type_definition(self.kind, name);
        let item = file.into_iter().fold(item, ItemPath::in_file);
        Detail::Create { item, value: NewValue::Text(self.name.clone()) }
    }
}

/// What a constraint is called, and the prompt for its operand.
pub(crate) fn constraint_words(operator: Operator) -> (&'static str, &'static str) {
    match operator {
        Operator::Equal => ("equal to", "The value"),
        Operator::GreaterThan => ("greater than", "The bound"),
        Operator::GreaterOrEqual => ("at least", "The least value"),
        Operator::LessThan => ("less than", "The bound"),
        Operator::LessOrEqual => ("at most", "The greatest value"),
        Operator::InRange => ("in the range", "Both bounds, with a comma between them"),
        Operator::ValidValues => ("one of", "The values, with commas between them"),
        Operator::Length => ("of length", "The length"),
        Operator::MinLength => ("length at least", "The least length"),
        Operator::MaxLength => ("length at most", "The greatest length"),
        Operator::Pattern => ("matching", "A regular expression"),
        Operator::Schema | Operator::Clause => ("schema", "The schema"),
    }
}

//! Definitions and assignments of properties, attributes and parameters.

use toscope_base::source::Span;
use toscope_yaml::{Entry, Name, Node};

use super::constraint::Constraint;

/// Of a property, an attribute or a parameter, or a refinement of one.
#[derive(Clone, Debug)]
pub struct PropertyDefinition {
    pub name: Name,
    pub schema: SchemaDefinition,
    pub description: Option<Name>,
    /// The flag, and the node that says so.
    pub required: Option<(bool, Node)>,
    pub default: Option<Node>,
    /// A fixed value.
    pub value: Option<Node>,
    /// The path of the attribute that an incoming parameter is stored in.
    pub mapping: Option<Node>,
    /// It is written as nothing but its value.
    pub bare: bool,
    /// Part of it was not understood, and that is reported.
    pub has_errors: bool,
}

#[derive(Clone, Debug, Default)]
pub struct SchemaDefinition {
    pub type_name: Option<Name>,
    pub constraints: Vec<Constraint>,
    /// The validation clause, whose parts are the constraints.
    pub validation: Option<Node>,
    /// Where a schema that stands by itself is, unless part of it was not understood.
    pub place: Option<Span>,
    pub key_schema: Option<Box<SchemaDefinition>>,
    pub entry_schema: Option<Box<SchemaDefinition>>,
}

/// A value given to a property, an attribute or an input.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub name: Name,
    pub value: Node,
}

impl Assignment {
    pub(crate) fn of(entry: &Entry) -> Option<Self> {
        Some(Self { name: Name::of(&entry.key)?, value: entry.value.clone() })
    }

    pub fn find<'a>(assignments: &'a [Assignment], name: &str) -> Option<&'a Assignment> {
        assignments.iter().find(|assignment| assignment.name.as_str() == name)
    }
}

impl PropertyDefinition {
    pub(crate) fn bare(name: Name, value: Node) -> Self {
        let (schema, value) = (SchemaDefinition::default(), Some(value));
        let (description, required, default, mapping) = (None, None, None, None);
        Self {
            name,
            schema,
            description,
            required,
            default,
            value,
            mapping,
            bare: true,
            has_errors: false,
        }
    }
}

//! The inspector's form for a selection, as plain data.

use serde::{Deserialize, Serialize};

use super::{Deployment, Evaluated, Matching, Substitutes};
use crate::diagram::NodeFamily;
use crate::selection::{PropertyOwner, Selection};
use crate::source::Span;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Form {
    pub selection: Selection,
    /// The name of the node or of the requirement.
    pub title: String,
    /// `None` for a relationship.
    pub family: Option<NodeFamily>,
    /// Its type, then that type's ancestors. Only the written name when the type is unknown.
    pub types: Vec<TypeLabel>,
    /// The template's own description, or else its type's.
    pub description: Option<String>,
    /// Its own properties first, even when there are none; then each capability that has any.
    pub sections: Vec<Section>,
    /// For a node, its requirements: those assigned, then the others. For a relationship, its
    /// two ends, labelled `source` and `target`.
    pub links: Vec<Link>,
    /// The relationships that end at this node.
    pub used_by: Vec<Link>,
    /// For a relationship that names no node template.
    pub matching: Option<Matching>,
    /// For a node.
    pub deployment: Option<Deployment>,
    /// All nodes that depend on this one, directly or through others, in the file's order.
    pub dependents: Vec<String>,
    /// For a node that is to be substituted.
    pub substitutes: Option<Substitutes>,
    /// Its problems that belong to no field, as indices into the analysis's diagnostics.
    pub problems: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TypeLabel {
    pub full: String,
    pub short: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Section {
    pub owner: PropertyOwner,
    /// Those that the type defines, then any that are assigned without a definition.
    pub fields: Vec<Field>,
}

/// One property. Its texts are as the widget shows them: the string itself for
/// [`Widget::Text`] and [`Widget::Choice`], and YAML for the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Field {
    pub name: String,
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
    /// `None` unless the value, or the default in its place, holds a function call.
    pub evaluated: Option<Evaluated>,
    /// Where the template sets it, from the key to the end of the value.
    pub span: Option<Span>,
    /// A value that the type's own widget cannot show, such as a function call, gets `Yaml`.
    pub widget: Widget,
    /// Indices into the analysis's diagnostics.
    pub problems: Vec<usize>,
}

/// How a field is edited. What is typed into [`Widget::Text`] is sent as
/// [`NewValue::Text`](crate::NewValue::Text), and all else as `NewValue::Yaml`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Widget {
    /// A string; it may have several lines.
    Text,
    Number,
    /// The value and the default are `true` or `false`.
    Checkbox,
    Choice(Vec<Choice>),
    Yaml,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// Equal to the field's value when this is the one chosen.
    pub label: String,
    pub value: crate::edit::NewValue,
}

/// A row that leads to other parts of the topology.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// The name of the requirement.
    pub label: String,
    /// The node template at the other end, if there is one.
    pub node: Option<String>,
    /// The short name of the relationship type, or what an open requirement asks for.
    pub detail: String,
    /// Whether it is mandatory and has no assignment.
    pub wanting: bool,
    /// Whether its target was found by matching, not named.
    pub matched: bool,
    /// `None` for a requirement that is not assigned.
    pub relationship: Option<Selection>,
}

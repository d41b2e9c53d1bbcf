//! The terms in which the grammar says what a value is made of.

use toscope_base::TypeKind;

use super::kind::DefinitionKind;
use crate::function::Function;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub container: Container,
    pub item: Item,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    One,
    List,
    /// With names of this kind for keys.
    Map(NameKind),
    /// A list of such maps, with one key each.
    NamedList(NameKind),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Definition(DefinitionKind),
    Name(NameKind),
    /// Data or a call, for the property that is nearest above it.
    Value,
    /// Data or a call of any type.
    Expression,
    /// A map from an operator to its operand.
    Constraint,
    /// As this function takes them.
    Arguments(Function),
    /// A node template, then a member of it.
    Mapped(NameKind),
    /// A map from operations to the workflows that carry them out.
    MappedInterface,
    /// Text, or anything else in which there is nothing to complete.
    Text,
}

/// What a name may stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NameKind {
    /// Whatever its author likes.
    New,
    Version,
    Among(&'static [&'static str]),
    Directive,
    State,
    File,
    Profile,
    Repository,
    Type(TypeKind),
    Parent(TypeKind),
    /// A type that one of this kind may be joined to.
    ValidType(TypeKind),
    Property,
    Attribute,
    Capability,
    Requirement,
    Interface,
    Operation,
    Notification,
    /// Of an operation or a workflow that is called.
    Argument,
    Artifact,
    /// `interface.operation`.
    CalledOperation,
    Node,
    /// A node template, or a type of node.
    NodeOrType,
    NodeOrGroup,
    Group,
    RelationshipTemplate,
    /// A node template that fulfils the requirement, and perhaps a type of node.
    Target {
        or_type: bool,
    },
    TargetCapability,
    /// A relationship template or type.
    Relationship,
    Input,
    Output,
    Workflow,
    Step,
}

impl Shape {
    pub const TEXT: Shape = Self::one(Item::Text);
    pub const EXPRESSION: Shape = Self::one(Item::Expression);

    pub const fn one(item: Item) -> Self {
        Self { container: Container::One, item }
    }
}

impl From<Item> for Shape {
    fn from(item: Item) -> Self {
        Self::one(item)
    }
}

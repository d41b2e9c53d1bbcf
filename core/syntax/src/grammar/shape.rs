//! The terms in which the grammar says what a value is made of.

use toscope_base::TypeKind;

use super::form::Form;
use super::function::Function;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub layout: Layout,
    pub item: Item,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    One,
    List,
    /// With names of this sort for keys.
    Map(Sort),
    /// A list of such maps, with one key each.
    NamedList(Sort),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Form(Form),
    Name(Sort),
    /// Data or a call, for the property that is nearest above it.
    Value,
    /// Data or a call of any type.
    Expression,
    /// A map from an operator to its operand.
    Constraint,
    /// As this function takes them.
    Arguments(Function),
    /// A node template, then a member of it.
    Mapped(Sort),
    /// A map from operations to the workflows that carry them out.
    MappedInterface,
    Text,
}

/// What a name may stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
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

impl Sort {
    pub const BOOLEAN: Sort = Sort::Among(&["true", "false"]);
}

impl Shape {
    pub const TEXT: Shape = one(Item::Text);
    pub const EXPRESSION: Shape = one(Item::Expression);
}

impl From<Item> for Shape {
    fn from(item: Item) -> Self {
        one(item)
    }
}

pub(super) const fn one(item: Item) -> Shape {
    Shape { layout: Layout::One, item }
}

//! A value with calls in it and the place where it arrives, kept until it can be evaluated.

use std::rc::Rc;

use toscope_base::ItemPath;
use toscope_base::diagnostic::Diagnostic;
use toscope_base::source::Span;
use toscope_model::topology::{Entity, Topology};
use toscope_model::types::{Members, Property, Schema, TypeId};
use toscope_model::value::ValueLabel;
use toscope_syntax::grammar::Assignment;
use toscope_yaml::{Name, Node};

/// What a place asks of its value.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'w> {
    pub label: ValueLabel<'w>,
    pub schema: &'w Schema,
    /// It is a property that must have a value.
    pub required: bool,
}

impl<'w> Wanted<'w> {
    pub fn new(label: ValueLabel<'w>, schema: &'w Schema) -> Self {
        Self { label, schema, required: false }
    }

    pub fn property(name: &'w Name, property: &'w Property) -> Self {
        Self {
            label: ValueLabel::Named(name),
            schema: &property.schema,
            required: property.required,
        }
    }
}

/// It borrows nothing, since the topology changes before it is evaluated.
pub(crate) struct Arrival {
    pub(super) holder: Option<Holder>,
    pub(super) value: Node,
    pub(super) destination: Option<Destination>,
    pub(super) workflow_inputs: Members<Property>,
    /// The warning that its type is not quite the wanted one, for when nothing worse is found.
    pub(super) conversion: Option<Diagnostic>,
    pub(super) subject: Option<ItemPath>,
    /// As a diagnostic has it while the rules run.
    pub(super) property: Option<ItemPath>,
}

impl Arrival {
    /// Says that `problem` is about the place where this value arrives.
    pub(super) fn mark(&self, problem: &mut Diagnostic) {
        (problem.subject, problem.property) = (self.subject.clone(), self.property.clone());
    }
}

/// A [`Wanted`] that owns its parts.
pub(super) struct Destination {
    pub label: String,
    pub is_secret: bool,
    pub place: Span,
    pub schema: Schema,
    pub required: bool,
}

impl Destination {
    pub fn new(Wanted { label, schema, required }: Wanted, value: &Node) -> Self {
        let (is_secret, place) = (label.is_secret(), label.place(value));
        Self { label: label.to_string(), is_secret, place, schema: schema.clone(), required }
    }
}

/// An [`Entity`] that owns its parts.
pub(super) enum Holder {
    Node(usize),
    Relationship { source: usize, position: usize },
    Other(TypeId, Rc<[Assignment]>),
    AnyOf(TypeId),
}

impl Holder {
    /// It shares what it can with the holder that was made before it.
    pub fn new(entity: Entity, previous: Option<&Holder>) -> Self {
        match (entity, previous) {
            (Entity::Node(node), _) => Self::Node(node),
            (Entity::Relationship(it), _) => {
                Self::Relationship { source: it.source, position: it.position }
            }
            (Entity::Other(ty, own @ [first, ..]), Some(Self::Other(_, kept)))
                if own.len() == kept.len() && first.name.node().is_same(kept[0].name.node()) =>
            {
                Self::Other(ty, kept.clone())
            }
            (Entity::Other(ty, own), _) => Self::Other(ty, own.into()),
            (Entity::AnyOf(ty), _) => Self::AnyOf(ty),
            (Entity::Requirement(..), _) => Self::AnyOf(TypeId::UNKNOWN),
        }
    }

    pub fn entity<'e>(&'e self, topology: Option<&'e Topology>) -> Option<Entity<'e>> {
        Some(match *self {
            Self::Node(node) => Entity::Node(node),
            Self::Relationship { source, position } => {
                Entity::Relationship(topology?.relationships_of(source).get(position)?)
            }
            Self::Other(ty, ref assignments) => Entity::Other(ty, assignments),
            Self::AnyOf(ty) => Entity::AnyOf(ty),
        })
    }
}

//! The members of a type, each with its refinements applied: properties, capabilities, requirements,
//! interfaces and operations.

use std::sync::Arc;

use toscope_syntax::grammar::{
    ArtifactDefinition, NodeFilter, Occurrences, OperationDefinition, PropertyDefinition,
    RequirementDefinition,
};
use toscope_yaml::{Name, Node};

use super::member_table::Member;
use super::{Members, Schema, TypeId};

/// A property, an attribute or a parameter, with all its refinements applied.
pub struct Property {
    /// The latest.
    pub definition: Arc<PropertyDefinition>,
    /// The type that first defined it.
    pub owner: Option<TypeId>,
    pub schema: Schema,
    pub description: Option<Name>,
    pub required: bool,
    /// Its default or its fixed value.
    pub preset: Option<Node>,
    pub fixed: bool,
    /// It is an output that is stored in an attribute.
    pub mapped: bool,
}

impl Property {
    pub fn name(&self) -> &Name {
        &self.definition.name
    }

    /// Whether its default or fixed value was written before its latest refinement.
    pub fn inherits_preset(&self) -> bool {
        self.preset.is_some()
            && self.definition.default.is_none()
            && self.definition.value.is_none()
    }

    /// Whether a template has to give it a value.
    pub fn needs_value(&self) -> bool {
        self.required && self.preset.is_none()
    }
}

pub struct Capability {
    pub name: Name,
    pub ty: TypeId,
    pub properties: Members<Property>,
    pub attributes: Members<Property>,
    pub valid_source_types: Option<Arc<[TypeId]>>,
    pub valid_relationship_types: Option<Arc<[TypeId]>>,
    pub occurrences: Option<Occurrences>,
}

pub struct Requirement {
    pub name: Name,
    pub capability: Option<TypeId>,
    /// Where it asks for one capability of its node type, and not for any of a type.
    pub capability_name: Option<Name>,
    pub node: Option<TypeId>,
    pub relationship: Option<TypeId>,
    /// `None` is what the dialect implies.
    pub occurrences: Option<Occurrences>,
    /// Those of its definitions that refine the relationship or have a filter, the oldest first.
    pub refinements: Vec<Arc<RequirementDefinition>>,
    /// Those that every target has to pass, the oldest first.
    pub filters: Vec<Arc<NodeFilter>>,
    /// Its latest definition is one refinement too many, and is not among them.
    pub is_past_limit: bool,
}

/// What a relationship has: the members of its type, as its requirement refines them.
#[derive(Clone, Default)]
pub struct RelationshipMembers {
    pub properties: Members<Property>,
    pub attributes: Members<Property>,
    pub interfaces: Members<Interface>,
}

pub struct Interface {
    pub name: Name,
    /// Unknown when no type is named, and then it may have any operation.
    pub ty: TypeId,
    pub inputs: Members<Property>,
    pub operations: Members<Operation>,
}

/// An operation or a notification.
#[derive(Clone, Default)]
pub struct Operation {
    /// The latest.
    pub definition: Option<Arc<OperationDefinition>>,
    pub notification: bool,
    pub inputs: Members<Property>,
    pub outputs: Members<Property>,
}

impl Member for Property {
    fn weight(&self) -> usize {
        1 + self
            .definition
            .value
            .as_ref()
            .or(self.definition.default.as_ref())
            .map_or(0, Node::weight)
    }
}

impl Member for Capability {
    fn weight(&self) -> usize {
        self.properties.weight().saturating_add(1)
    }
}

impl Member for Requirement {}
impl Member for Interface {}
impl Member for Operation {}
impl Member for Arc<ArtifactDefinition> {}

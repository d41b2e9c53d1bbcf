//! Requirement definitions and assignments.

use std::sync::Arc;

use toscope_base::source::Span;
use toscope_yaml::{Name, Node};

use super::filter::NodeFilter;
use super::interface::InterfaceDefinition;
use super::occurrences::Occurrences;
use super::property::{Assignment, PropertyDefinition};

#[derive(Debug)]
pub struct RequirementDefinition {
    pub name: Name,
    /// A capability type; in 2.0 also the name of a capability of `node`.
    pub capability: Option<Name>,
    pub node: Option<Name>,
    /// The drafts name a node type or a capability type without saying which it is.
    pub node_or_capability: Option<Name>,
    pub relationship: Option<Name>,
    /// Refinements of the relationship type's, as are the attributes and the interfaces.
    pub properties: Vec<Arc<PropertyDefinition>>,
    pub attributes: Vec<Arc<PropertyDefinition>>,
    pub interfaces: Vec<Arc<InterfaceDefinition>>,
    pub node_filter: Option<Arc<NodeFilter>>,
    pub occurrences: Option<Occurrences>,
    pub has_errors: bool,
}

#[derive(Clone, Debug)]
pub struct RequirementAssignment {
    pub name: Name,
    /// From its name to the end of its value.
    pub span: Span,
    /// A node template or a node type.
    pub node: Option<Name>,
    /// Which of the nodes that are made from that template.
    pub node_index: Option<Node>,
    /// A capability of the target, or a capability type.
    pub capability: Option<Name>,
    /// A relationship template or a relationship type.
    pub relationship: Option<Name>,
    /// Of the relationship, as are the attributes and the interfaces.
    pub properties: Vec<Assignment>,
    pub attributes: Vec<Assignment>,
    pub interfaces: Vec<Arc<InterfaceDefinition>>,
    pub node_filter: Option<Arc<NodeFilter>>,
    pub occurrences: Option<Occurrences>,
    /// How many relationships it stands for, if not one.
    pub count: Option<Node>,
    pub optional: bool,
    /// How much of each property of the target's capability it takes.
    pub allocation: Vec<Assignment>,
    /// Where its target is looked for, in this order: `internal` and `external`.
    pub directives: Vec<Name>,
    /// Only some variants of the topology have it.
    pub is_conditional: bool,
    pub has_errors: bool,
}

impl RequirementAssignment {
    /// An orchestrator looks outside the template first, or only there (2.0, section 8.5.2).
    pub fn prefers_external(&self) -> bool {
        self.directives.first().is_some_and(|it| it.as_str() == "external")
    }

    pub fn is_only_internal(&self) -> bool {
        !self.directives.is_empty() && self.directives.iter().all(|it| it.as_str() == "internal")
    }
}

//! The topology template, and node and relationship templates.

use std::sync::Arc;

use toscope_base::ItemKind;
use toscope_base::source::Span;
use toscope_yaml::{Name, Node};

use super::artifact::ArtifactDefinition;
use super::blueprint::BlueprintSections;
use super::capability::CapabilityAssignment;
use super::filter::NodeFilter;
use super::interface::InterfaceDefinition;
use super::occurrences::Occurrences;
use super::policy::{Group, Policy};
use super::property::{Assignment, PropertyDefinition};
use super::requirement::RequirementAssignment;
use super::substitution::SubstitutionMappings;
use super::workflow::Workflow;

#[derive(Debug, Default)]
pub struct TopologyTemplate {
    /// The keys that lead from the top of the file to the map of these sections, as written.
    pub path: Vec<Name>,
    pub inputs: Vec<Arc<PropertyDefinition>>,
    pub nodes: Vec<Arc<Template>>,
    pub relationships: Vec<Arc<Template>>,
    pub groups: Vec<Group>,
    pub policies: Vec<Policy>,
    pub outputs: Vec<Arc<PropertyDefinition>>,
    pub substitution_mappings: Option<SubstitutionMappings>,
    pub workflows: Vec<Workflow>,
    /// Of its inputs.
    pub annotations: Vec<Annotation>,
    pub repeated_names: Vec<RepeatedName>,
    pub blueprint: BlueprintSections,
    /// Part of it was not understood, so it may have more inputs and templates than these.
    pub has_errors: bool,
}

/// A place where a vendor names a template in its own way, and that a new name has to reach.
#[derive(Clone, Debug)]
pub struct RepeatedName {
    pub kind: ItemKind,
    pub written: Name,
    /// The template's own name.
    pub meant: Name,
}

/// A typed note on an input.
#[derive(Clone, Debug)]
pub struct Annotation {
    pub name: Name,
    /// Of a data type.
    pub type_name: Option<Name>,
    pub properties: Vec<Assignment>,
}

/// A node template, or a relationship template, which has fewer of these.
#[derive(Clone, Debug)]
pub struct Template {
    pub name: Name,
    /// From its name to the end of its value.
    pub span: Span,
    /// About how many values it holds.
    pub weight: usize,
    pub type_name: Option<Name>,
    pub copy: Option<Name>,
    pub description: Option<Name>,
    pub directives: Vec<Name>,
    pub properties: Vec<Assignment>,
    pub attributes: Vec<Assignment>,
    pub capabilities: Vec<CapabilityAssignment>,
    pub requirements: Vec<RequirementAssignment>,
    pub interfaces: Vec<Arc<InterfaceDefinition>>,
    pub artifacts: Vec<Arc<ArtifactDefinition>>,
    pub node_filter: Option<Arc<NodeFilter>>,
    /// How many nodes are made from it, if not one.
    pub count: Option<Node>,
    /// The bounds of that count.
    pub occurrences: Option<Occurrences>,
    /// Only some variants of the topology have it.
    pub is_conditional: bool,
    /// Part of it was not understood, so what seems to be missing may not be.
    pub has_errors: bool,
}

impl Template {
    /// Whether an orchestrator is to find or substitute it, and so supplies what it leaves out.
    pub fn is_abstract(&self) -> bool {
        let directs = |it: &Name| it.starts_with("select") || it.starts_with("substitut");
        self.node_filter.is_some() || self.directives.iter().any(directs)
    }

    /// Whether it stands for a node that exists elsewhere, to which no default of its type applies.
    pub fn is_selectable(&self) -> bool {
        self.is_abstract() && !self.is_substituted()
    }

    pub fn is_selected(&self) -> bool {
        self.directives.iter().any(|it| it.starts_with("select"))
    }

    pub fn is_substituted(&self) -> bool {
        self.directives.iter().any(|it| it.starts_with("substitut"))
    }

    pub fn capability(&self, name: &str) -> Option<&CapabilityAssignment> {
        self.capabilities.iter().find(|capability| capability.name.as_str() == name)
    }
}

//! The kinds of thing that a file gives a name to.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::TypeKind;

/// What a name in an [`ItemPath`](crate::ItemPath) is the name of.
///
/// It displays as the standard's term, such as "node template".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ItemKind {
    /// A node template.
    Node,
    /// A relationship template.
    RelationshipTemplate,
    /// A group.
    Group,
    /// A policy.
    Policy,
    /// An input of the topology, a workflow, an interface or an operation.
    Input,
    /// An output of the topology, a workflow or an operation.
    Output,
    /// A workflow.
    Workflow,
    /// A step of a workflow.
    Step,
    /// A type, by the name that its definition has.
    Type(TypeKind),
    /// A property: its definition in a type, and its value elsewhere.
    Property,
    /// An attribute.
    Attribute,
    /// A capability.
    Capability,
    /// A requirement: its definition in a type, and all its assignments in a node template.
    Requirement,
    /// An artifact.
    Artifact,
    /// An interface. Its name is empty in the draft of 2014, which lists operations without one.
    Interface,
    /// An operation or a notification.
    Operation,
    /// A keyname of the grammar, such as `description`, even where a short form leaves it out.
    Keyname,
    /// A scaling aspect, which a policy of ETSI's SOL001 defines.
    Aspect,
    /// An instantiation level, which a policy of ETSI's SOL001 defines.
    Level,
    /// A delta of a scaling aspect.
    Delta,
}

impl ItemKind {
    /// The kind of the items that stand under `keyname`, if it is a section of named items.
    pub(super) fn in_section(keyname: &str) -> Option<Self> {
        Some(match keyname {
            "node_templates" => Self::Node,
            "relationship_templates" => Self::RelationshipTemplate,
            "groups" => Self::Group,
            "policies" => Self::Policy,
            "inputs" => Self::Input,
            "outputs" => Self::Output,
            "workflows" => Self::Workflow,
            "steps" => Self::Step,
            "properties" => Self::Property,
            "attributes" => Self::Attribute,
            "capabilities" => Self::Capability,
            "requirements" => Self::Requirement,
            "artifacts" => Self::Artifact,
            "interfaces" => Self::Interface,
            "operations" | "notifications" => Self::Operation,
            _ => Self::Type(TypeKind::ALL.into_iter().find(|kind| kind.section() == keyname)?),
        })
    }
}

impl fmt::Display for ItemKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Node => "node template",
            Self::RelationshipTemplate => "relationship template",
            Self::Group => "group",
            Self::Policy => "policy",
            Self::Input => "input",
            Self::Output => "output",
            Self::Workflow => "workflow",
            Self::Step => "step",
            Self::Type(kind) => return kind.fmt(f),
            Self::Property => "property",
            Self::Attribute => "attribute",
            Self::Capability => "capability",
            Self::Requirement => "requirement",
            Self::Artifact => "artifact",
            Self::Interface => "interface",
            Self::Operation => "operation",
            Self::Keyname => "keyname",
            Self::Aspect => "scaling aspect",
            Self::Level => "instantiation level",
            Self::Delta => "delta",
        })
    }
}

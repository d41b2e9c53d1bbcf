//! The kinds of type that TOSCA has.

use std::fmt;

use serde::{Deserialize, Serialize};

/// In an order in which each kind is built only from those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum TypeKind {
    Data,
    Artifact,
    Capability,
    Interface,
    Relationship,
    Node,
    Group,
    Policy,
}

impl TypeKind {
    pub const ALL: [TypeKind; 8] = [
        Self::Data,
        Self::Artifact,
        Self::Capability,
        Self::Interface,
        Self::Relationship,
        Self::Node,
        Self::Group,
        Self::Policy,
    ];

    /// The keyname under which such types are defined.
    pub fn section(self) -> &'static str {
        self.row().0
    }

    /// "a node type".
    pub fn with_article(self) -> &'static str {
        self.row().1
    }

    fn row(self) -> (&'static str, &'static str) {
        match self {
            Self::Data => ("data_types", "a data type"),
            Self::Artifact => ("artifact_types", "an artifact type"),
            Self::Capability => ("capability_types", "a capability type"),
            Self::Interface => ("interface_types", "an interface type"),
            Self::Relationship => ("relationship_types", "a relationship type"),
            Self::Node => ("node_types", "a node type"),
            Self::Group => ("group_types", "a group type"),
            Self::Policy => ("policy_types", "a policy type"),
        }
    }
}

/// "node type".
impl fmt::Display for TypeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.with_article().split_once(' ').unwrap_or_default().1)
    }
}

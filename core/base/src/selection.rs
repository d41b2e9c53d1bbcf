//! Names for the parts of a topology that stay valid while the text around them changes.

use serde::{Deserialize, Serialize};

use crate::TypeKind;

/// What the text, the diagram and the inspector have selected together.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Selection {
    Node {
        name: String,
    },
    /// A requirement assignment; `index` counts the source's assignments of that name from 0.
    Relationship {
        source: String,
        requirement: String,
        index: u32,
    },
    Group {
        name: String,
    },
    Policy {
        name: String,
    },
    /// By its full name. Where namespaces hold several of that name, the entry file's comes first.
    Type {
        kind: TypeKind,
        name: String,
    },
    Step {
        workflow: String,
        name: String,
    },
}

/// Something in a topology that has properties.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PropertyOwner {
    Node { node: String },
    Capability { node: String, capability: String },
    Relationship { node: String, requirement: String, which: WhichAssignment },
}

/// Picks one of a node's assignments of the same requirement.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum WhichAssignment {
    /// There must be just one.
    Only,
    /// The one whose target is this node template.
    Target(String),
    /// Counted from 0.
    Index(u32),
}

//! What a picker offers, as plain data.

use serde::{Deserialize, Serialize};
use toscope_base::{ItemKind, ItemPath};
use toscope_edit::Detail;

/// What is to be picked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    /// A call for an input, a property or an attribute, to stand there.
    Call(ItemPath),
    Type(ItemPath),
    /// A new member of this group, or a new target of this policy.
    Member(ItemPath),
    /// A group or a policy for this node to join.
    Membership(String),
    /// The type of a new input.
    Input,
    /// The value of a new output.
    Output,
    Group,
    Policy,
    /// The type of a new artifact of this node.
    Artifact(String),
}

/// A way to add something: an answer to `prompt`, if there is one, and then a pick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adder {
    pub label: String,
    pub prompt: Option<String>,
    pub wanted: Wanted,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub label: String,
    /// In a word or two, such as `input, integer`.
    pub kind: String,
    pub description: Option<String>,
    /// What picking it does.
    pub action: Detail,
}

/// The best of those that match a search.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offers {
    pub best: Vec<Offer>,
    /// How many match in all.
    pub count: usize,
}

impl Adder {
    pub fn new(wanted: Wanted) -> Self {
        let (label, prompt) = match &wanted {
            Wanted::Member(item) if item.kind() == Some(ItemKind::Policy) => ("Add target", None),
            Wanted::Member(_) => ("Add member", None),
            Wanted::Membership(_) => ("Add to a group or policy", None),
            Wanted::Input => ("Add input", Some("Name of the input")),
            Wanted::Output => ("Add output", Some("Name of the output")),
            Wanted::Group => ("Add group", Some("Name of the group")),
            Wanted::Policy => ("Add policy", Some("Name of the policy")),
            Wanted::Artifact(_) => ("Add artifact", Some("File of the artifact")),
            Wanted::Call(_) | Wanted::Type(_) => ("Choose", None),
        };
        Self { label: label.into(), prompt: prompt.map(Into::into), wanted }
    }
}

impl Wanted {
    /// What the search box says.
    pub fn invitation(&self) -> &'static str {
        match self {
            Self::Call(_) | Self::Output => "Find an input or a property",
            Self::Member(item) if item.kind() == Some(ItemKind::Policy) => "Find a node or a group",
            Self::Member(_) => "Find a node",
            Self::Membership(_) => "Find a group or a policy",
            _ => "Find a type",
        }
    }
}

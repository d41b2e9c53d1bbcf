//! What a picker offers, as plain data.

use serde::{Deserialize, Serialize};
use toscope_base::{ItemKind, ItemPath};
use toscope_edit::Detail;

/// What is to be picked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PickerKind {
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
    /// The first member of a new group of a Cloudify blueprint.
    FirstMember,
    /// The group that a new policy of a Cloudify blueprint scales.
    ScaledGroup,
    /// The type of a new artifact of this node.
    Artifact(String),
}

/// A way to add something: an answer to `prompt`, if there is one, and then a pick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AddButton {
    pub label: String,
    pub prompt: Option<String>,
    pub kind: PickerKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PickerOption {
    pub label: String,
    /// In a word or two, such as `input, integer`.
    pub kind: String,
    pub description: Option<String>,
    /// What picking it does.
    pub action: Detail,
}

/// The best of those that match a search.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PickerOptions {
    pub best: Vec<PickerOption>,
    /// How many match in all.
    pub count: usize,
}

impl AddButton {
    pub fn new(kind: PickerKind) -> Self {
        let (label, prompt) = match &kind {
            PickerKind::Member(item) if item.kind() == Some(ItemKind::Policy) => {
                ("Add target", None)
            }
            PickerKind::Member(_) => ("Add member", None),
            PickerKind::Membership(_) => ("Add to a group or policy", None),
            PickerKind::Input => ("Add input", Some("Name of the input")),
            PickerKind::Output => ("Add output", Some("Name of the output")),
            PickerKind::Group | PickerKind::FirstMember => ("Add group", Some("Name of the group")),
            PickerKind::Policy | PickerKind::ScaledGroup => {
                ("Add policy", Some("Name of the policy"))
            }
            PickerKind::Artifact(_) => ("Add artifact", Some("File of the artifact")),
            PickerKind::Call(_) | PickerKind::Type(_) => ("Choose", None),
        };
        Self { label: label.into(), prompt: prompt.map(Into::into), kind }
    }
}

impl PickerKind {
    /// What the search box says.
    pub fn placeholder(&self) -> &'static str {
        match self {
            Self::Call(_) | Self::Output => "Find an input or a property",
            Self::Member(item) if item.kind() == Some(ItemKind::Policy) => "Find a node or a group",
            Self::Member(_) | Self::FirstMember => "Find a node",
            Self::ScaledGroup => "Find a group",
            Self::Membership(_) => "Find a group or a policy",
            _ => "Find a type",
        }
    }
}

//! The changes to nodes and relationships that a user may ask for.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_model::NewValue;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Structure {
    Add(NewNode),
    /// Writes `node` once more, under `name`.
    Duplicate {
        node: String,
        name: String,
    },
    /// Each pair is a node and the name of its duplicate. The duplicates require each other as
    /// their originals do.
    DuplicateAll {
        nodes: Vec<(String, String)>,
    },
    /// With the requirements, group members and policy targets that name them.
    Remove {
        nodes: Vec<String>,
    },
    Connect(Connection),
    Retarget {
        relationship: ItemPath,
        target: String,
    },
    /// Removes the last assignment of `requirement` that has this target.
    Disconnect {
        source: String,
        requirement: String,
        target: String,
    },
    /// Removes one requirement assignment, whatever its target.
    Unassign {
        relationship: ItemPath,
    },
    /// Onto another host, or with `None` off the one that it has.
    Move {
        node: String,
        host: Option<String>,
    },
    /// The same for several. One that is hosted on another of them stays there, and so goes along.
    MoveAll {
        nodes: Vec<String>,
        host: Option<String>,
    },
    AddPort(NewPort),
    /// Has the step `next` follow another. `at` is that one's `on_success` or `on_failure`, or a
    /// link that is to lead to `next` instead.
    Link {
        at: ItemPath,
        next: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewNode {
    pub name: String,
    /// As the file would write it, or else its full name.
    pub type_name: String,
    pub host: Option<String>,
    pub answers: Vec<Answer>,
}

/// A connection point that is bound to a machine and linked to a virtual link or a network. Its
/// type, and the values that it must share with the link, follow from the two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewPort {
    pub machine: String,
    pub link: String,
    /// By default, a free one in the style of the other ports.
    pub name: Option<String>,
    /// For its properties. They win over what follows from its ends.
    pub answers: Vec<Answer>,
}

/// A new requirement assignment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Connection {
    pub source: String,
    /// In a Cloudify blueprint, the type of the relationship, or the last part of its name.
    pub requirement: String,
    pub target: String,
    /// Of the target, where it is not to be the one that fits best.
    pub capability: Option<String>,
    /// For the properties of the relationship.
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    pub capability: Option<String>,
    pub property: String,
    pub value: NewValue,
}

impl Answer {
    pub fn new(capability: Option<String>, property: &str, value: NewValue) -> Self {
        Self { capability, property: property.into(), value }
    }
}

impl NewNode {
    pub fn new(name: &str, type_name: &str) -> Self {
        Self { name: name.into(), type_name: type_name.into(), host: None, answers: Vec::new() }
    }
}

impl NewPort {
    pub fn new(machine: &str, link: &str) -> Self {
        Self { machine: machine.into(), link: link.into(), name: None, answers: Vec::new() }
    }
}

impl Connection {
    pub fn new(source: &str, requirement: &str, target: &str) -> Self {
        Self {
            source: source.into(),
            requirement: requirement.into(),
            target: target.into(),
            capability: None,
            answers: Vec::new(),
        }
    }
}

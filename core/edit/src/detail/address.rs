//! Names the place of a value, whichever short or long form the text has there.

use serde::{Deserialize, Serialize};
use toscope_base::selection::Selection;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Address {
    pub holder: Holder,
    pub slot: Slot,
    /// The way into the slot's value.
    pub steps: Vec<Key>,
}

/// A part of a file that has keynames of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Holder {
    /// The file itself.
    Template,
    Node(String),
    /// `index` counts the source's assignments of that requirement from 0.
    Relationship {
        source: String,
        requirement: String,
        index: u32,
    },
    Group(String),
    Policy(String),
    Input(String),
    Output(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Slot {
    Property {
        capability: Option<String>,
        name: String,
    },
    /// Such as `description`, `metadata`, `type`, `members` or `default`.
    Keyname(String),
    /// A keyname of an artifact, such as `file`.
    Artifact {
        name: String,
        keyname: String,
    },
    /// The file or artifact that an operation runs. The draft of 2014 names no interface.
    Implementation {
        interface: String,
        operation: String,
    },
    /// The map of the inputs of an operation, or of those that all of an interface share.
    Inputs {
        interface: String,
        operation: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Key {
    Name(String),
    Index(usize),
}

impl Address {
    pub fn then(&self, key: Key) -> Address {
        let mut inner = self.clone();
        inner.steps.push(key);
        inner
    }
}

impl Holder {
    pub fn at(&self, slot: Slot) -> Address {
        Address { holder: self.clone(), slot, steps: Vec::new() }
    }

    pub fn keyname(&self, name: &str) -> Address {
        self.at(Slot::Keyname(name.into()))
    }

    /// The members of a group, or the targets of a policy.
    pub fn members(&self) -> Address {
        self.keyname(if matches!(self, Self::Policy(_)) { "targets" } else { "members" })
    }

    /// `None` for what cannot be selected.
    pub fn selection(&self) -> Option<Selection> {
        Some(match self.clone() {
            Self::Node(name) => Selection::Node { name },
            Self::Relationship { source, requirement, index } => {
                Selection::Relationship { source, requirement, index }
            }
            Self::Group(name) => Selection::Group { name },
            Self::Policy(name) => Selection::Policy { name },
            Self::Template | Self::Input(_) | Self::Output(_) => return None,
        })
    }
}

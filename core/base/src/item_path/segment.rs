//! The step from an item to one inside it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::kind::ItemKind;

/// One step of an [`ItemPath`](crate::ItemPath), from an item to one inside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Segment {
    /// The item of this kind and name.
    Named(ItemKind, String),
    /// One of a node template's assignments of a requirement, counted from 0: a relationship.
    Assignment(u32),
    /// The assignment of a requirement whose target is this node template. Edits accept it, and
    /// the paths that toscope gives have an [`Assignment`](Self::Assignment) instead.
    AssignmentTo(String),
    /// The entry of a map that has this key.
    Key(String),
    /// The item of a list, counted from 0.
    Index(usize),
}

impl Segment {
    /// The name of a named item, or the key of an entry.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Named(_, name) | Self::Key(name) => Some(name),
            Self::Assignment(_) | Self::AssignmentTo(_) | Self::Index(_) => None,
        }
    }

    /// The kind and the name of a named item.
    pub fn as_named(&self) -> Option<(ItemKind, &str)> {
        match self {
            Self::Named(kind, name) => Some((*kind, name)),
            _ => None,
        }
    }

    /// The kind of the items in it, if it is a section such as `properties`.
    pub(super) fn section_of(&self) -> Option<ItemKind> {
        match self {
            Self::Named(ItemKind::Keyname, keyname) => ItemKind::in_section(keyname),
            _ => None,
        }
    }
}

/// Such as ``capability `host` `` or `item 1`. It counts from 1, as people do.
impl fmt::Display for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(ItemKind::Keyname, keyname) => write!(f, "`{keyname}`"),
            Self::Named(kind, name) => write!(f, "{kind} `{name}`"),
            Self::Assignment(index) => write!(f, "assignment {}", index.saturating_add(1)),
            Self::AssignmentTo(target) => write!(f, "the assignment to `{target}`"),
            Self::Key(key) => write!(f, "entry `{key}`"),
            Self::Index(index) => write!(f, "item {}", index.saturating_add(1)),
        }
    }
}

//! What is to be renamed, and to what.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;

/// A new name for an item, and for every reference to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rename {
    /// A top-level item of any of the user's files, a step or an input of a workflow, a delta of a
    /// scaling aspect, or a member: a property, an attribute, a capability, a requirement, an
    /// artifact, an interface, an operation or an input of one. A member is renamed with all that
    /// it refines, and all that refine it.
    pub item: ItemPath,
    /// The name that it is to have.
    pub new_name: String,
}

impl Rename {
    /// Renames `item`.
    pub fn new(item: ItemPath, new_name: impl Into<String>) -> Self {
        Self { item, new_name: new_name.into() }
    }

    /// Renames a node template of the entry file.
    pub fn node(name: impl Into<String>, new_name: impl Into<String>) -> Self {
        Self::new(ItemPath::node(&name.into()), new_name)
    }
}

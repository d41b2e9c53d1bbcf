//! What a user may ask for.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_model::NewValue;

use crate::detail::Detail;
use crate::rename::Rename;
use crate::structure::Structure;

/// A change to a template, in terms that do not depend on its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Intent {
    /// Gives a property a value.
    SetProperty {
        /// A node template, a capability of one, a relationship, a group or a policy. The path of a
        /// requirement will do for its relationship, if it has just one assignment.
        owner: ItemPath,
        property: String,
        value: NewValue,
    },
    /// Removes the value of a property.
    UnsetProperty {
        /// As in [`SetProperty`](Self::SetProperty).
        owner: ItemPath,
        property: String,
    },
    /// Writes the `default` of an input of the topology.
    SetInputDefault { input: String, value: NewValue },
    /// Adds, removes, moves or connects node templates.
    Structure(Structure),
    /// Changes any value at any depth, or an input, an output, a group or a policy.
    Detail(Detail),
    /// Gives something a new name, wherever it is named.
    Rename(Rename),
}

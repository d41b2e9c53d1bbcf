//! What a user may ask for, and the two kinds of answer.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_base::source::Patch;
use toscope_model::NewValue;

use super::{Detail, Rename, Structure};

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
    SetInputDefault {
        input: String,
        value: NewValue,
    },
    Structure(Structure),
    #[doc(hidden)]
    Detail(Detail),
    Rename(Rename),
}

/// The patches that carry out an intent, to be applied and undone as one step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edit {
    /// Empty when the text already says what was asked for.
    pub patches: Vec<Patch>,
    /// What else changes, when the edited text is shared. To be shown before the patches apply.
    pub caution: Option<String>,
}

/// Why an intent cannot be carried out. Names stand in backticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Refusal {
    pub message: String,
    pub hint: Option<String>,
}

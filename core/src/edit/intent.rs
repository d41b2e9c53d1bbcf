//! What a user may ask for, and the two kinds of answer.

use serde::{Deserialize, Serialize};

use super::{Detail, Rename, Structure};
use crate::selection::PropertyOwner;
use crate::source::Patch;

/// A change to a template, in terms that do not depend on its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Intent {
    SetProperty {
        owner: PropertyOwner,
        property: String,
        value: NewValue,
    },
    UnsetProperty {
        owner: PropertyOwner,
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

/// A value as a user gave it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NewValue {
    /// Exactly this string, whatever it looks like.
    Text(String),
    /// YAML. For a property that holds a string, a plain scalar is that text.
    Yaml(String),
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

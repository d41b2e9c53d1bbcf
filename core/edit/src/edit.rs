//! The result of an intent that can be carried out.

use serde::{Deserialize, Serialize};
use toscope_base::source::Patch;

/// The patches that carry out an intent, to be applied and undone as one step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edit {
    /// Empty when the text already says what was asked for.
    pub patches: Vec<Patch>,
    /// What else changes, when the edited text is shared. To be shown before the patches apply.
    pub caution: Option<String>,
}

//! What the tabs ask.

use serde::{Deserialize, Serialize};

/// The text of a built-in profile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadBuiltIn {
    pub path: String,
}

//! A value that a user gives, for an input or in an edit.

use serde::{Deserialize, Serialize};

/// A value as a user gave it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NewValue {
    /// Exactly this string, whatever it looks like.
    Text(String),
    /// YAML. For a property that holds a string, a plain scalar is that text.
    Yaml(String),
}

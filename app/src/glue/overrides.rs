//! The values that the user has given for inputs, as projects and links store them.

use serde::{Deserialize, Serialize};

use crate::protocol::TextFile;

/// Part of the formats that docs/formats.md describes.
#[derive(Default, Serialize, Deserialize)]
pub struct StoredOverrides {
    pub values: Vec<StoredOverride>,
    pub file: Option<TextFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredOverride {
    pub name: String,
    pub text: String,
    pub is_yaml: bool,
}

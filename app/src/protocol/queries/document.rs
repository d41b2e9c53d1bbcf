//! What the menus of downloads ask.

use serde::{Deserialize, Serialize};

/// The design document of the template that is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WriteDocument(pub Format);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Html,
    Markdown,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct WrittenDocument {
    pub file_name: String,
    pub text: String,
}

//! Two texts that are to be shown side by side.

use serde::{Deserialize, Serialize};

use crate::protocol::Range;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TextPair {
    pub old: ComparedText,
    pub new: ComparedText,
    /// The texts are scrolled to their ranges when this is another than the last time.
    pub subject: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ComparedText {
    pub label: String,
    /// The file of the project whose text it is, in the place of `text`.
    pub path: Option<String>,
    pub text: String,
    pub range: Option<Range>,
}

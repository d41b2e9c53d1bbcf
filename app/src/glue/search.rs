//! What a search of the project's files gives.

use serde::Deserialize;

use crate::protocol::Location;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Hits {
    pub hits: Vec<Hit>,
    /// There are more than are listed.
    pub has_more: bool,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Hit {
    pub path: String,
    /// Of a match in the file's text.
    pub place: Option<Location>,
    /// The path or the line, cut so that every second part is what matches.
    pub parts: Vec<String>,
}

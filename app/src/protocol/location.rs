//! Places in files, and the kinds of path that name a file.

use serde::{Deserialize, Serialize};
use toscope_base::source::Position;

/// A range in any file, built-in ones too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub path: String,
    pub range: Range,
    /// Of its start.
    pub position: Position,
}

/// A part of a text as the editor counts: in UTF-16 units, where a line end is one unit and a
/// byte order mark none. Where no path goes with it, it is in the opened file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub from: u32,
    pub to: u32,
}

pub fn can_be_fetched(path: &str) -> bool {
    path.starts_with("https://") || path.starts_with("http://")
}

/// Of a built-in profile, or of a fetched import.
pub fn is_read_only(path: &str) -> bool {
    is_built_in(path) || is_url(path)
}

pub fn is_built_in(path: &str) -> bool {
    path.starts_with("built-in:")
}

pub fn is_url(path: &str) -> bool {
    path.contains("://")
}

//! What a comparison with another state of the project asks.

use serde::{Deserialize, Serialize};
use toscope_core::ChangeKind;
use toscope_diagram::View;

use super::diagram::{DrawDiagram, DrawResult};
use crate::protocol::location::Range;
use crate::protocol::project::ProjectUpdate;

/// The files that the project is compared with: the old side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Base {
    /// Follows "Compared with".
    pub title: String,
    pub files: ProjectUpdate,
    pub entry: Option<String>,
}

/// Gives nothing if the worker lacks the base, as a new one does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compare {
    /// Another for each base.
    pub id: u32,
    pub base: Option<Base>,
    pub draw: DrawDiagram,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    pub changes: ChangeList,
    pub drawn: DrawResult,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChangeList {
    /// Numbered as the marks of the picture have them.
    pub rows: Vec<ChangeRow>,
    /// What could not be compared, a sentence each.
    pub gaps: Vec<String>,
    /// The two files that are drawn.
    pub drawn: FilePair,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangeRow {
    /// It stays the same while other things are edited.
    pub key: String,
    pub kind: ChangeKind,
    pub message: String,
    pub is_breaking: bool,
    /// Why it breaks, whom it reaches, and in which file it lies.
    pub notes: Vec<String>,
    pub files: FilePair,
    pub old_range: Option<Range>,
    pub new_range: Option<Range>,
    /// The views that can show it, the best first.
    pub views: Vec<View>,
}

/// The paths of one file on the two sides. A side may lack it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FilePair {
    pub old: Option<String>,
    pub new: Option<String>,
}

/// The last comparison, for a review.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangesAsMarkdown;

/// One line on what has changed since this base.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SummarizeChanges(pub Base);

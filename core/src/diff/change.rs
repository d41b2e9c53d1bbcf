//! What a comparison finds, as plain data.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use toscope_base::ItemPath;
use toscope_base::source::{SourceFile, Span};

/// One difference in meaning. It holds no value of a secret and no credentials of a URL.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// What became of the part.
    pub kind: ChangeKind,
    /// Such as `["nodes", "db", "properties", "port"]`. All that is on both sides has its new name.
    pub path: Vec<String>,
    /// The value before, or the name for a rename. It is null for what was added.
    pub old: Json,
    /// The value after, or the name for a rename. It is null for what was removed.
    pub new: Json,
    /// Whether it can break those who use the library or the service.
    pub breaking: bool,
    /// Why it breaks them.
    pub reason: Option<String>,
    /// For a default, the node templates whose values change with it.
    pub reaches: Vec<String>,
    /// The file whose topology it lies in, from the root of the project, where there are several.
    /// `None` for a type, and for the entry file of [`Diff::between`](crate::Diff::between).
    pub file: Option<String>,
    /// One line for people, with names and values in backticks.
    pub message: String,
    /// Where it was written. `None` for what was added.
    pub old_place: Option<Place>,
    /// Where it is written. `None` for what was removed.
    pub new_place: Option<Place>,
}

/// What became of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    /// Only the new side has it.
    Added,
    /// Only the old side has it.
    Removed,
    /// It has another value.
    Changed,
    /// It has another name, which the references to it have followed.
    Renamed,
}

/// Where a part is, on one side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// By the names that it has on this side.
    pub item: ItemPath,
    /// The path in this side's workspace.
    pub file: String,
    /// From its key to the end of its value.
    pub span: Span,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in characters.
    pub column: u32,
}

impl Place {
    pub(super) fn new(item: ItemPath, source: &SourceFile, span: Span) -> Self {
        let position = source.position(span.start);
        let file = toscope_base::diagnostic::without_credentials(source.path()).into();
        Self { item, file, span, line: position.line, column: position.column }
    }
}

/// Tells that a side has errors, or that a part could not be compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gap {
    /// Where the cause lies.
    pub side: Side,
    /// The path in that side's workspace.
    pub file: String,
    /// One line for people.
    pub message: String,
}

/// One of the two things that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The one before.
    Old,
    /// The one after.
    New,
}

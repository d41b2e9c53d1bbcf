//! How far the check of a whole project has come. A worker of its own makes it, in steps.

use serde::{Deserialize, Serialize};

use super::report::Report;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CheckProgress {
    pub roots: Vec<CheckedRoot>,
    /// How many of them have been checked since the last change.
    pub done: usize,
    /// Once all have: their problems, each once, and the explanations.
    pub findings: Option<Report>,
}

/// A template, a package, or a library that no template imports.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckedRoot {
    /// Of a package, that of its folder.
    pub path: String,
    /// The file that shows it.
    pub entry: String,
    pub is_library: bool,
    /// As of its last check.
    pub counts: Option<ProblemCounts>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProblemCounts {
    pub errors: usize,
    pub warnings: usize,
}

//! What the library of projects tells the page, and what it is asked.

use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LibraryState {
    pub title: String,
    pub status: SaveStatus,
    /// Why something is not saved.
    pub save_error: Option<String>,
    /// Deleting something would help.
    pub is_full: bool,
    /// The browser has not promised to keep its storage.
    pub may_be_cleared: bool,
    pub is_opening: bool,
    pub has_update: bool,
    /// The last used first.
    pub projects: Vec<ProjectSummary>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum SaveStatus {
    #[default]
    Untouched,
    Saving,
    Saved,
    Unsaved,
    /// Another tab has edited the project since this one did.
    Behind,
}

#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ProjectSummary {
    pub id: String,
    pub title: String,
    pub detail: String,
    /// How many earlier versions it has.
    pub versions: u32,
    pub is_open: bool,
    /// Saved by a newer toscope, so it can be neither opened nor changed.
    pub is_newer: bool,
}

#[derive(Deserialize)]
pub struct Example {
    pub title: String,
    pub summary: String,
}

#[derive(Clone, Deserialize)]
pub struct Version {
    pub revision: u32,
    pub when: String,
    /// What restoring it would change, with names in backticks.
    pub detail: String,
}

/// What goes into a link.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ShareOptions {
    pub with_inputs: bool,
    pub with_fetched: bool,
    pub with_scripts: bool,
}

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ShareLink {
    pub link: Option<String>,
    /// Why there is no link, or why it may not arrive whole.
    pub warning: Option<String>,
    pub included: Vec<String>,
    pub excluded: Vec<String>,
    pub has_inputs: bool,
    pub has_fetched: bool,
    pub has_scripts: bool,
    pub snippets: Vec<Snippet>,
}

/// One way to show a project in another page. Without `code`, the note says why it cannot be used.
#[derive(Clone, Deserialize)]
pub struct Snippet {
    pub method: String,
    pub note: String,
    pub code: String,
}

//! The edits that the page asks for, and the changes that would make them.

use serde::{Deserialize, Serialize};
use toscope_base::ItemKind;
use toscope_base::diagnostic::Rule;
use toscope_core::UpgradeTarget;
use toscope_diagram::ViewSettings;
use toscope_edit::Intent;

use super::project::TextFile;

/// A change that the worker is to work out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EditTask {
    Intent(Intent),
    /// Gives files new paths, each from the first of its pair to the second.
    Move(Vec<(String, String)>),
    ChooseEntry(String),
    /// Adds to the `import-map` of the project's config.
    MapImport {
        prefix: String,
        folder: String,
    },
    FixAll(FixAll),
    /// Writes a named view of the drawn file into the config.
    SaveView(Box<ViewSettings>),
    RemoveView(String),
    /// Takes back the change with this key, of the last comparison.
    Revert(String),
    Upgrade(UpgradeTarget),
}

/// Fixes the problems of one rule in some files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FixAll {
    pub rule: Rule,
    pub with_unsafe: bool,
    pub paths: Vec<String>,
}

/// What would carry out a task, as one step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorkspaceEdit {
    /// They name their files as they are before `moves`.
    pub changes: Vec<TextEdit>,
    pub moves: Vec<(String, String)>,
    pub created: Option<TextFile>,
    /// The project's new entry file.
    pub entry: Option<String>,
    /// What the user must agree to first.
    pub warning: Option<String>,
    /// For what is kept under these names outside the text.
    pub renames: Vec<Renamed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextEdit {
    pub path: String,
    pub from: u32,
    pub to: u32,
    pub insert: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Renamed {
    pub what: RenameTarget,
    pub from: String,
    pub to: String,
}

impl Renamed {
    /// What is left under the new name from earlier takes the old one, so an undo loses nothing.
    pub fn apply(&self, name: &mut String) {
        if *name == self.from {
            name.clone_from(&self.to);
        } else if *name == self.to {
            name.clone_from(&self.from);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RenameTarget {
    /// Its names are paths.
    File,
    /// `file` is the path of the topology that has it, or for a type that uses it.
    Item { kind: ItemKind, workflow: Option<String>, file: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub message: String,
    pub hint: Option<String>,
}

impl From<toscope_edit::Refusal> for Refusal {
    fn from(refusal: toscope_edit::Refusal) -> Self {
        Self { message: refusal.message, hint: refusal.hint }
    }
}

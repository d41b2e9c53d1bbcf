//! The files that an analysis draws on.

use toscope_base::source::FileId;
use toscope_check::UnknownTopology;
use toscope_model::NewValue;
use toscope_model::encoding::Encoding;
use toscope_model::workspace::{self, Supply};

use crate::analysis::Analysis;
use crate::archive::Archive;

/// The files at hand. What was read from a file is kept until its text changes.
///
/// Paths are names, with `/` between folders; a URL is a path too. Nothing here opens a file.
#[derive(Default)]
pub struct Workspace(workspace::Workspace);

impl Workspace {
    /// A workspace with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Analyses the file at `entry` with the files at hand. Any text gives an answer.
    pub fn analyze(&mut self, entry: &str) -> Analysis {
        Analysis(toscope_check::analyze(&mut self.0, entry))
    }

    /// Like [`analyze`](Self::analyze), but asks `supply` for each path or URL that an import
    /// leads to and that is not at hand. What it supplies stays in the workspace.
    pub fn analyze_with(
        &mut self,
        entry: &str,
        supply: &mut dyn FnMut(&str) -> Supply,
    ) -> Analysis {
        Analysis(toscope_check::analyze_with(&mut self.0, entry, supply))
    }

    /// Analyses one of the [topologies](Analysis::topologies) of `whole`, with its file as the entry
    /// file, so that its graph, its pictures and its edits are about that file. `name` is the id of
    /// a flavour, or the path of a file in the package.
    pub fn analyze_topology(
        &mut self,
        whole: &Analysis,
        name: &str,
    ) -> Result<Analysis, UnknownTopology> {
        let supply = &mut |_: &str| Supply::Absent;
        toscope_check::analyze_topology(&mut self.0, &whole.0, name, supply).map(Analysis)
    }

    /// Adds a file, or replaces its text.
    pub fn set_file(&mut self, path: &str, text: String) -> FileId {
        self.0.set_file(path, text)
    }

    /// Like [`set_file`](Self::set_file), for text in UTF-8, Windows-1252, or UTF-16 with its byte
    /// order mark.
    pub fn set_bytes(&mut self, path: &str, bytes: Vec<u8>) -> FileId {
        self.0.set_bytes(path, bytes)
    }

    /// Adds an archive, or replaces it. Analysing `path` then starts at its entry definitions, and
    /// its files have paths below `path`.
    pub fn set_archive(&mut self, path: &str, archive: Archive) {
        self.0.set_archive(path, archive.0);
    }

    /// Adds an image that may be an icon in a picture. [`Analysis::icon_files`] says which are
    /// wanted. A packed archive brings its own.
    pub fn set_image(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.set_image(path, bytes);
    }

    /// Takes a file or an archive away.
    pub fn remove_file(&mut self, path: &str) {
        self.0.remove_file(path);
    }

    /// How the file's bytes were decoded, for writing it back as it was.
    pub fn encoding(&self, file: FileId) -> Encoding {
        self.0.encoding(file)
    }

    /// Adds a folder in which imports are looked for, and whose files supply the types that no
    /// import brings. Only files that the workspace has been given are searched for types.
    pub fn add_import_path(&mut self, folder: &str) {
        self.0.add_import_path(folder);
    }

    /// Gives an input a value, or takes it away. This changes no template, and wins over the
    /// inputs file.
    pub fn try_input(&mut self, name: &str, value: Option<NewValue>) {
        self.0.try_input(name, value);
    }

    /// Takes values for inputs from this file of the workspace: a map of names to values.
    pub fn set_inputs_file(&mut self, path: Option<&str>) {
        self.0.set_inputs_file(path);
    }
}

/// For the layers below this crate, whose API may change in any release.
impl From<workspace::Workspace> for Workspace {
    fn from(workspace: workspace::Workspace) -> Self {
        Self(workspace)
    }
}

/// For the layers below this crate, whose API may change in any release.
impl AsRef<workspace::Workspace> for Workspace {
    fn as_ref(&self) -> &workspace::Workspace {
        &self.0
    }
}

/// For the layers below this crate, whose API may change in any release.
impl AsMut<workspace::Workspace> for Workspace {
    fn as_mut(&mut self) -> &mut workspace::Workspace {
        &mut self.0
    }
}

//! What a config says, and the questions that it answers.

use std::sync::Arc;

use toscope_base::diagnostic::Diagnostic;
use toscope_base::source::{SourceFile, Span};

use super::globs::Globs;
use super::import_map::Mapping;
use super::levels::Levels;
use super::view::{Mention, NamedView};
use crate::workspace::location;

pub const FILE_NAME: &str = "toscope.toml";

/// The settings that were understood. All paths that it takes and gives are the workspace's.
pub struct Config {
    pub source: Arc<SourceFile>,
    /// The folder that it lies in. It names nothing outside.
    pub folder: String,
    pub import_paths: Vec<String>,
    pub import_map: Vec<Mapping>,
    pub views: Vec<NamedView>,
    /// The names that those have from the project.
    pub mentions: Vec<Mention>,
    /// The mistakes in its text.
    pub problems: Vec<Diagnostic>,
    /// Each path that must exist, and where it is written.
    pub(crate) named_paths: Vec<(String, Span)>,
    pub(super) exclude: Globs,
    pub(super) libraries: Globs,
    pub(super) rules: Levels,
    pub(super) overrides: Vec<(Globs, Levels)>,
}

impl Config {
    /// One that sets nothing.
    pub(crate) fn empty(source: Arc<SourceFile>) -> Self {
        Self {
            folder: location::folder_of(source.path()),
            source,
            import_paths: Vec::new(),
            import_map: Vec::new(),
            views: Vec::new(),
            mentions: Vec::new(),
            problems: Vec::new(),
            named_paths: Vec::new(),
            exclude: Globs::default(),
            libraries: Globs::default(),
            rules: Levels::default(),
            overrides: Vec::new(),
        }
    }

    /// Whether a search for files to check passes over `path`.
    pub fn excludes(&self, path: &str) -> bool {
        self.covers(&self.exclude, path)
    }

    /// Whether `libraries` names the file at `path`.
    pub fn names_library(&self, path: &str) -> bool {
        self.covers(&self.libraries, path)
    }

    /// The levels that are set for the file at `path`.
    pub fn levels(&self, path: &str) -> Levels {
        let mut levels = self.rules.clone();
        for (_, later) in self.overrides.iter().filter(|(paths, _)| self.covers(paths, path)) {
            levels.overlay(later);
        }
        levels
    }

    fn covers(&self, globs: &Globs, path: &str) -> bool {
        let path = location::normalize(path);
        location::is_inside(&path, &self.folder)
            && globs.cover(path[self.folder.len()..].trim_start_matches('/'))
    }
}

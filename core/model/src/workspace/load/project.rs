//! Starts an analysis inside a project that is an archive, or may become one.

use super::loader::Loader;
use crate::archive::Meta;
use crate::workspace::package::Package;
use crate::workspace::{UnitOrigin, location};

/// Stands for the archive itself, in what is wrong with it as a whole.
const ARCHIVE_FILE: &str = "<archive>";

impl Loader<'_> {
    /// Takes on the rules of archives, if they hold for the project, and gives the other files that
    /// `TOSCA.meta` names with `entry`. The archive's own errors are reported with its entry file only.
    pub fn enter_project(&mut self, entry: &str) -> Vec<String> {
        let Some(project) = self.workspace.project.as_ref().filter(|it| it.is_archive()) else {
            return Vec::new();
        };
        let (root, archive) = (project.root(), project.listing.clone());
        let archive_file = self.workspace.set_file(ARCHIVE_FILE, String::new());
        let archive_file = self.workspace.stored(archive_file).source.clone();
        self.report.extend(archive.start().err().map(|error| error.at(archive_file.span(0..0))));
        let sources = [archive_file].into_iter().chain(self.workspace.meta_source()).collect();
        self.graph.package = Some(Package { root: root.clone(), archive, sources });

        let is_about_entry = |meta: &Meta| {
            meta.entry.as_ref().is_none_or(|named| location::join(&root, &named.path) == entry)
        };
        let Some(meta) = self.workspace.meta().filter(is_about_entry) else { return Vec::new() };
        self.report.extend(meta.diagnostics);
        meta.others.iter().map(|named| location::join(&root, &named.path)).collect()
    }

    /// Where the entry file is a substitute within an archive, adds the files that `TOSCA.meta`
    /// names. It may rely on their imports, and they lead to the other topologies.
    pub fn add_project_entry(&mut self) {
        let template = self.graph.entry().template.clone();
        let is_substitute =
            template.topology.as_ref().is_some_and(|it| it.substitution_mappings.is_some());
        let package = self.graph.package.as_ref().filter(|_| is_substitute);
        let Some((root, meta)) =
            package.and_then(|it| Some((it.root.clone(), self.workspace.meta()?)))
        else {
            return;
        };
        for named in meta.entry.iter().chain(&meta.others) {
            if let Ok(file) = self.open(&location::join(&root, &named.path)) {
                self.add_with_imports(file, UnitOrigin::Companion);
            }
        }
    }

    /// Adds a file that `TOSCA.meta` names besides the entry file.
    pub fn add_other_definitions(&mut self, path: &str) {
        let Ok(file) = self.open(path) else { return };
        self.add_with_imports(file, UnitOrigin::Imported);
    }
}

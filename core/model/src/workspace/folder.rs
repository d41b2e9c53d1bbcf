//! What the search of a folder has found, as far as it bears on an analysis.

use std::collections::BTreeSet;
use std::sync::Arc;

use toscope_base::source::SourceFile;

use super::{Workspace, location};
use crate::archive::Archive;

impl Workspace {
    /// All files that the host has given, in the order of their paths.
    pub fn sources(&self) -> impl Iterator<Item = &SourceFile> {
        self.own_files(|_| true).into_iter().map(|id| &*self.stored(id).source)
    }

    /// Lets these files supply the types that no import brings, as those on the import path do.
    /// Unlike those, they are not where imports are looked for, and no package may draw on them.
    pub fn set_type_sources<'a>(&mut self, paths: impl Iterator<Item = &'a str>) {
        // A config's import paths are those of the last analysis, which must decide nothing.
        let given = self.host_import_paths();
        let is_new = |path: &&str| !given.iter().any(|it| location::is_inside(path, it));
        let sources = paths.filter(is_new).map(Into::into).collect();
        if self.type_sources != sources {
            self.type_sources = sources;
            self.loads.clear();
        }
    }

    /// Says that the files in each of these folders are an unpacked archive, which is analysed by
    /// the folder's path. An archive that is set under that path takes its place.
    pub fn set_package_folders(&mut self, folders: &BTreeSet<String>) {
        self.package_folders = folders.clone();
    }

    /// The path of the archive, or of the package's folder, that has the file at `path`. A project
    /// that is itself an archive does not count.
    pub(super) fn package_around<'p>(&self, path: &'p str) -> Option<&'p str> {
        let own = self.project.as_ref().filter(|it| it.is_archive()).map(|it| it.root());
        let is_package = |folder: &&str| match self.archives.get(*folder) {
            Some(archive) => {
                let root = location::join(folder, archive.wrapper());
                archive.bytes(&location::relative(&root, path)).is_some()
            }
            None => self.package_folders.contains(*folder) && own.as_deref() != Some(folder),
        };
        location::folders_around(path).filter(is_package).last()
    }

    /// The archive at `path`: one that was set, or the files of a package's folder as they are now.
    pub(super) fn archive_at(&self, path: &str) -> Option<Arc<Archive>> {
        if self.archives.contains_key(path) || !self.package_folders.contains(path) {
            return self.archives.get(path).cloned();
        }
        let opaque = self.project.iter().flat_map(|project| &project.paths);
        let files = self
            .by_path
            .keys()
            .chain(opaque)
            .filter(|it| *it != path && location::is_inside(it, path));
        let entries = BTreeSet::from_iter(files).into_iter();
        let entries = entries.map(|it| (location::relative(path, it), self.find(it).is_some()));
        Some(Arc::new(Archive::listing(entries, false)))
    }
}

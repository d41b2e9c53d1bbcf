//! Starts an analysis inside an archive (1.3, section 6).

use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::{FileId, SourceFile};

use super::load::Loader;
use super::{UnitOrigin, location};
use crate::archive::{Archive, EntryPoint, Meta};

/// An archive whose entries are files under `root`.
pub struct Package {
    pub root: String,
    pub archive: Arc<Archive>,
    /// `TOSCA.meta`, and an empty file that stands for the archive itself.
    pub sources: Vec<Arc<SourceFile>>,
}

impl Package {
    /// The path inside the archive; `None` for one that leads out of it.
    pub fn inner<'p>(&self, path: &'p str) -> Option<&'p str> {
        location::is_inside(path, &self.root)
            .then(|| path[self.root.len()..].trim_start_matches('/'))
    }

    /// The way from the file at `from` to the only entry that has the file name of `reference`.
    pub fn elsewhere(&self, from: &str, reference: &str) -> Option<String> {
        let name = reference.rsplit('/').next();
        let mut namesakes = self.archive.paths().filter(|path| path.rsplit('/').next() == name);
        let only = namesakes.next().filter(|_| namesakes.next().is_none())?;
        Some("../".repeat(self.inner(from)?.matches('/').count()) + only)
    }

    /// `reference`, in the file at `from`, as an entry spells it that differs only in case.
    pub fn in_other_case(&self, from: &str, reference: &str) -> Option<String> {
        let meant = |start: &String| {
            let entry =
                self.archive.in_other_case(self.inner(&location::join(start, reference))?)?;
            Some(location::relative(start, &location::join(&self.root, entry)))
        };
        [location::folder_of(from), self.root.clone()].iter().find_map(meant)
    }

    /// The path of the entry that `path` means, whose accents may be encoded otherwise.
    pub fn find(&self, path: &str) -> Option<String> {
        Some(location::join(&self.root, self.archive.find(self.inner(path)?)?))
    }

    /// Whether `reference`, in the file at `from`, leads to an entry. The standard starts such a path
    /// from the file (3.6.17.3). Packages with a `TOSCA.meta`, as ETSI's, also start it from the root.
    pub fn has(&self, from: &str, reference: &str) -> bool {
        let root =
            matches!(self.archive.start(), Ok(EntryPoint::Meta(_))).then(|| self.root.clone());
        let starts: Vec<_> = [location::folder_of(from)].into_iter().chain(root).collect();
        let places =
            starts.iter().map(|start| location::join(start, reference.trim_start_matches('/')));
        places
            .into_iter()
            .any(|place| self.inner(&place).is_some_and(|it| self.archive.contains(it)))
    }
}

impl Loader<'_> {
    /// Adds the definitions of the archive at `path`. False when there is no archive there.
    pub fn add_package(&mut self, path: &str) -> bool {
        let Some(archive) = self.workspace.archives.get(&location::normalize(path)).cloned() else {
            return false;
        };
        let archive_file = self.workspace.set_file(path, String::new());
        let source = self.workspace.stored(archive_file).source.clone();
        let package_span = source.span(0..0);
        let root = location::join(&location::normalize(path), archive.wrapper());
        self.graph.package =
            Some(Package { root, archive: archive.clone(), sources: vec![source] });
        self.report.extend(archive.skipped().map(|error| error.at(package_span)));
        let files = match archive.start() {
            Ok(EntryPoint::Template(template)) => vec![template.to_owned()],
            Ok(EntryPoint::Meta(meta)) => self.read_meta(meta, &archive),
            Err(error) => {
                self.report.push(error.at(package_span));
                Vec::new()
            }
        };
        for path in files {
            let Some(file) = self.entry_of_archive(&path) else { continue };
            let next = self.graph.units.len();
            let importer = self.graph.units.first().map(|entry| entry.template.dialect);
            self.add(
                file,
                if next == 0 { UnitOrigin::Entry } else { UnitOrigin::Imported },
                importer,
            );
            self.follow_imports(next);
        }
        match self.graph.units.first().map(|entry| entry.template.dialect) {
            None => self.add_placeholder_entry(archive_file),
            Some(dialect)
                if dialect.archive_needs_meta
                    && matches!(archive.start(), Ok(EntryPoint::Template(_))) =>
            {
                let message = format!("an archive of {} must have a `TOSCA.meta`", dialect.title);
                self.report.push(
                    Diagnostic::error(Rule::InvalidArchive, package_span, message)
                        .hint(archive.meta_hint()),
                );
            }
            Some(_) => {}
        }
        true
    }

    /// The files that it names, the entry file first.
    fn read_meta(&mut self, path: &str, archive: &Archive) -> Vec<String> {
        let Some(file) = self.entry_of_archive(path) else { return Vec::new() };
        let source = self.workspace.stored(file).source.clone();
        let Meta { entry, others, diagnostics } = Meta::read(&source, archive);
        self.report.extend(diagnostics);
        self.graph.package.iter_mut().for_each(|package| package.sources.push(source.clone()));
        let Some(entry) = entry else { return Vec::new() };
        let mut files = Vec::new();
        for named in [entry].into_iter().chain(others) {
            if archive.bytes(&named.path).is_none() {
                let message =
                    format!("`{}` is not named like a YAML file, so it is not read", named.path);
                self.report.push(Diagnostic::error(Rule::InvalidToscaMeta, named.span, message));
                break;
            }
            files.push(named.path);
        }
        files
    }

    /// Loads all definitions of the archive, for a search by what they hold.
    pub fn open_whole_archive(&mut self) {
        let Some(archive) = self.graph.package.as_ref().map(|package| package.archive.clone())
        else {
            return;
        };
        for path in archive.paths().filter(|path| archive.bytes(path).is_some()) {
            self.entry_of_archive(path);
        }
    }

    fn entry_of_archive(&mut self, inner: &str) -> Option<FileId> {
        self.open(&location::join(&self.graph.package.as_ref()?.root, inner)).ok()
    }
}

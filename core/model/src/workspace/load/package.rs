//! Starts an analysis inside an archive (1.3, section 6).

use toscope_base::diagnostic::{Diagnostic, Rule, list_names};
use toscope_base::source::{FileId, Span};
use toscope_yaml::Node;

use super::loader::Loader;
use crate::archive::{Archive, EntryPoint, Meta};
use crate::workspace::package::Package;
use crate::workspace::{Unit, UnitOrigin, location};

impl Loader<'_> {
    /// Adds the definitions of the archive at `entry`, or of the one in which `entry` is the file to
    /// start from. Gives the path of that archive, if there is one.
    pub fn add_package(&mut self, entry: &str) -> Option<String> {
        let normal = location::normalize(entry);
        let (path, archive, start) = match self.workspace.archive_at(&normal) {
            Some(archive) => (entry, archive, None),
            None => {
                let path = self.workspace.package_around(&normal)?;
                (path, self.workspace.archive_at(path)?, Some(&normal))
            }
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
        if let Some(file) = start.and_then(|it| self.open(it).ok()) {
            self.add(file, UnitOrigin::Entry, None);
            self.follow_imports(0);
        }
        let origin =
            if self.graph.units.is_empty() { UnitOrigin::Imported } else { UnitOrigin::Companion };
        for path in files {
            let Some(file) = self.entry_of_archive(&path) else { continue };
            let next = self.graph.units.len();
            let importer = self.graph.units.first().map(|entry| entry.template.dialect);
            self.add(file, if next == 0 { UnitOrigin::Entry } else { origin }, importer);
            self.follow_imports(next);
        }
        match self.graph.units.first() {
            None => self.add_placeholder_entry(archive_file),
            Some(entry)
                if start.is_none() && matches!(archive.start(), Ok(EntryPoint::Template(_))) =>
            {
                self.report.extend(missing_meta(entry, &archive, package_span));
            }
            Some(_) => {}
        }
        Some(path.into())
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

/// What an archive that has no `TOSCA.meta` lacks (1.3, section 6.3).
fn missing_meta(entry: &Unit, archive: &Archive, package_span: Span) -> Option<Diagnostic> {
    let dialect = entry.template.dialect;
    if dialect.archive_needs_meta {
        let message = format!("an archive of {} must have a `TOSCA.meta`", dialect.title);
        let error = Diagnostic::error(Rule::InvalidArchive, package_span, message);
        return Some(error.hint(archive.meta_hint()));
    }
    // A folder of templates need not be meant as an archive.
    let is_bound = entry.checked && archive.is_packed() && dialect.names_archives_in_metadata();
    let root = entry.document.root.as_ref().filter(|_| is_bound)?;
    let metadata = root.entry("metadata");
    // Alien4Cloud and the drafts have them at the top level.
    let is_missing = |name: &&str| {
        metadata.and_then(|it| it.value.get(name)).or(root.get(name)).is_none_or(Node::is_null)
    };
    let missing: Vec<_> =
        ["template_name", "template_version"].into_iter().filter(is_missing).collect();
    let place = metadata.or(root.entries()?.first()).filter(|_| !missing.is_empty())?;
    let message = format!(
        "an archive without `TOSCA.meta` needs {} in the `metadata` of its template",
        list_names(missing, "and")
    );
    Some(Diagnostic::warning(Rule::InvalidArchive, place.key.span(), message))
}

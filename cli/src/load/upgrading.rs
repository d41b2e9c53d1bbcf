//! Has the core upgrade what a PATH names, and notes which files that project needs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toscope_check::Analysis;
use toscope_core::{SourceFile, Upgrade, UpgradeHost, UpgradeTarget};
use toscope_edit::file_names_in;
use toscope_model::archive::Archive;
use toscope_model::workspace::{Workspace, location};

use super::names::{Names, is_local};
use super::repository::Repository;
use super::supplier::Supplier;
use super::{EntryKind, Loader, Template};
use crate::outcome::Failure;

pub struct Upgraded {
    pub upgrade: Upgrade,
    pub kind: EntryKind,
    /// Where the PATH lies.
    pub location: PathBuf,
    /// Where the entry file lies, unless there are several or it is packed. Then it is the PATH.
    pub entry: PathBuf,
    /// The files and folders that it needs, by paths that may lead through links.
    pub needed: BTreeSet<PathBuf>,
    /// The archives in a folder, which are not upgraded with it.
    pub apart: Vec<PathBuf>,
    /// Where the packages lie that it is or holds.
    pub packages: BTreeSet<PathBuf>,
    /// The archive that the PATH is, if it is packed.
    pub packed: Option<Arc<Archive>>,
    /// The files as they were, by the core's names.
    pub sources: HashMap<String, Arc<SourceFile>>,
    names: Names,
}

struct Host<'s, 'a> {
    supplier: &'s mut Supplier<'a>,
    /// The archive outside which no file may change, by the core's name.
    package: Option<&'s str>,
    /// The real folders that the flags name, which a copy of the project will be given again.
    flagged: Vec<PathBuf>,
    /// The entries that have been analysed. A second analysis is of the upgraded texts.
    seen: HashSet<String>,
    notes: Notes,
}

/// What the analyses have shown of the project.
#[derive(Default)]
struct Notes {
    entry: Option<PathBuf>,
    packages: BTreeSet<PathBuf>,
    packed: Option<Arc<Archive>>,
    sources: HashMap<String, Arc<SourceFile>>,
    /// The files that were loaded, and the folders that a config names.
    loaded: BTreeSet<PathBuf>,
    /// For each file of definitions, the paths that its imports and artifacts may mean.
    mentions: HashMap<PathBuf, Vec<PathBuf>>,
}

impl Loader<'_> {
    pub fn upgrade(&self, path: &Path, target: UpgradeTarget) -> Result<Upgraded, Failure> {
        let (mut workspace, mut supplier, name, kind, entries, apart) = match self.search(path)? {
            Some(mut repository) => {
                if let Some(failure) = repository.failures.pop() {
                    return Err(failure);
                }
                let Repository { workspace, supplier, name, roots, apart, .. } = repository;
                let entries = roots.into_iter().map(|it| it.path).collect();
                (workspace, supplier, name, None, entries, apart)
            }
            None => {
                let Template { workspace, supplier, name, kind, .. } = self.open(path)?;
                (workspace, supplier, name.clone(), Some(kind), vec![name], Vec::new())
            }
        };
        let mapped = self.options.mappings.iter().flat_map(|it| dunce::canonicalize(&it.folder));
        let mut host = Host {
            supplier: &mut supplier,
            package: kind.filter(|it| *it != EntryKind::File).map(|_| &*name),
            flagged: self
                .import_path
                .folders
                .iter()
                .map(|it| it.real.clone())
                .chain(mapped)
                .collect(),
            seen: HashSet::new(),
            notes: Notes::default(),
        };
        if entries.is_empty() {
            let path = path.display();
            return Err(Failure(format!("`{path}` has no template, library or unpacked package")));
        }
        let upgrade = workspace.upgrade_with(&entries, target, &mut host);
        let Notes { entry, packages, packed, sources, loaded, mentions } = host.notes;
        let needed = with_mentioned(loaded, &mentions);
        let (kind, location) = (kind.unwrap_or(EntryKind::Folder), supplier.names.location(&name));
        let location = PathBuf::from_iter(location.components());
        let entry = entry.filter(|_| entries.len() == 1 && kind != EntryKind::Packed);
        let (entry, names) = (entry.unwrap_or_else(|| location.clone()), supplier.names);
        Ok(Upgraded {
            upgrade,
            kind,
            location,
            entry,
            needed,
            apart,
            packages,
            packed,
            sources,
            names,
        })
    }
}

impl Upgraded {
    /// What to call a file in a report, by the core's name.
    pub fn shown(&self, name: &str) -> String {
        self.names.for_user(name)
    }

    pub fn location_of(&self, name: &str) -> PathBuf {
        self.names.location(name)
    }
}

impl UpgradeHost for Host<'_, '_> {
    fn analyze(&mut self, workspace: &mut Workspace, entry: &str) -> Analysis {
        let analysis =
            toscope_check::analyze_with(workspace, entry, &mut |it| self.supplier.supply(it));
        if self.seen.insert(entry.into()) {
            self.notes.add(&analysis, &self.supplier.names, &self.flagged);
        }
        analysis
    }

    fn may_change(&self, path: &str) -> bool {
        let is_inside = |it| location::is_inside(path, &location::normalize(it));
        is_local(path) && self.package.is_none_or(is_inside)
    }
}

impl Notes {
    fn add(&mut self, analysis: &Analysis, names: &Names, flagged: &[PathBuf]) {
        let graph = analysis.types.graph();
        self.entry.get_or_insert_with(|| names.location(analysis.entry().path()));
        self.packages.extend(graph.package.iter().map(|it| names.location(&it.root)));
        let packed = graph.package.as_ref().filter(|it| it.archive.is_packed());
        self.packed = self.packed.take().or(packed.map(|it| it.archive.clone()));
        if let Some(config) = &graph.config {
            let mapped = config.import_map.iter().map(|it| it.folder.as_str());
            let named = config.import_paths.iter().map(String::as_str).chain(mapped);
            self.loaded.extend(named.chain([config.source.path()]).map(|it| names.location(it)));
        }
        let of_package = graph.package.iter().flat_map(|it| &it.sources);
        for file in graph.units.iter().map(|it| &it.source).chain(of_package) {
            self.sources.entry(file.path().into()).or_insert_with(|| file.clone());
        }
        let home = location::folder_of(analysis.entry().path());
        let units = graph.units.iter().filter(|it| !it.is_from_profile());
        for unit in units.filter(|it| is_local(it.source.path())) {
            let (path, place) = (unit.source.path(), names.location(unit.source.path()));
            let is_flagged = flagged.iter().any(|it| place.starts_with(it));
            // A library that a flag supplies is needed only if an import has its path.
            let is_supplied = is_flagged && graph.is_library(unit.source.id());
            let written = unit.document.root.iter().flat_map(file_names_in);
            let written = written.filter(|it| is_local(it) && Path::new(it.as_str()).is_relative());
            let named = written.flat_map(|name| {
                let folders = [location::folder_of(path), home.clone()];
                Vec::from_iter(folders.iter().flat_map(|it| location::resolve(it, &name)))
            });
            if !self.mentions.contains_key(&place) {
                let named = named.map(|it| names.location(&it)).collect();
                self.mentions.insert(place.clone(), named);
            }
            self.loaded.extend((!is_supplied).then_some(place));
        }
    }
}

/// `paths`, the files that those name, and so on.
fn with_mentioned(
    mut paths: BTreeSet<PathBuf>,
    mentions: &HashMap<PathBuf, Vec<PathBuf>>,
) -> BTreeSet<PathBuf> {
    let mut pending = Vec::from_iter(paths.clone());
    while let Some(path) = pending.pop() {
        for named in mentions.get(&path).into_iter().flatten() {
            // A word that happens to be `..` must not bring all that lies there.
            let exists = named.is_file() || named.is_dir() && !path.starts_with(named);
            if exists && paths.insert(named.clone()) {
                pending.push(named.clone());
            }
        }
    }
    paths
}

//! Tells the user's own files from libraries, which others wrote.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::source::FileId;
use toscope_syntax::cloudify::CatalogImport;

use super::{ImportGraph, ImportTarget, Unit, UnitOrigin, Workspace, location};

/// What decides, besides the loaded files and their config, which of them are libraries.
#[derive(PartialEq)]
struct Viewpoint {
    checked: Arc<FxHashSet<String>>,
    /// Of the entry file: the unit that each leads to, whether by URL, and whether by its path.
    imports: Vec<(usize, bool, bool)>,
    /// Whether each holds the entry file.
    import_paths: Vec<bool>,
    /// The path by which it is analysed.
    package: Option<String>,
}

impl Workspace {
    /// Names the files and folders that the user asked to check. Without this, it is the entry file.
    pub fn set_checked(&mut self, paths: &[String]) {
        self.checked = Arc::new(paths.iter().map(|path| location::normalize(path)).collect());
    }

    /// The files of `graph` that came by URL, or from an import path outside what is being checked,
    /// or that a tool has generated, or that the configuration calls libraries.
    /// `entry` may be an archive.
    /// `mapped` are the files that stand in for URLs.
    pub(super) fn libraries_in(
        &self,
        graph: &ImportGraph,
        entry: &str,
        mapped: &FxHashMap<FileId, String>,
    ) -> Arc<BTreeSet<FileId>> {
        let (entry, unit) = (location::normalize(entry), graph.entry());
        let imports = unit.imports().filter_map(|(import, target)| {
            let (name, ImportTarget::Unit(to)) = (import.file.as_ref()?, target) else {
                return None;
            };
            Some((to, is_remote(name), leads_by_path(unit, name, &graph.units[to])))
        });
        let viewpoint = Viewpoint {
            checked: self.checked.clone(),
            imports: imports.collect(),
            import_paths: self
                .import_paths
                .iter()
                .map(|it| location::is_inside(&entry, it))
                .collect(),
            package: graph.package.as_ref().map(|_| entry.clone()),
        };
        graph.units.remember(viewpoint, || self.find_libraries(graph, &entry, mapped))
    }

    /// Of the entry file it may read only what a [`Viewpoint`] holds.
    fn find_libraries(
        &self,
        graph: &ImportGraph,
        entry: &str,
        mapped: &FxHashMap<FileId, String>,
    ) -> BTreeSet<FileId> {
        let starts = |is_start: &dyn Fn(&Unit) -> bool| {
            (0..graph.units.len()).filter(|&it| is_start(&graph.units[it])).collect()
        };
        let is_subject =
            |unit: &Unit| matches!(unit.origin, UnitOrigin::Entry | UnitOrigin::Parent);
        let by_own_path = reached(graph, starts(&is_subject), &leads_by_path);
        let of_urls = graph.units.iter().flat_map(Unit::imports).filter_map(|it| match it {
            (import, ImportTarget::Unit(to)) if is_remote(import.file.as_ref()?) => Some(to),
            _ => None,
        });
        let by_url = reached(graph, of_urls.collect(), &|_, _, _| true);

        let is_library = |&(index, unit): &(usize, &Unit)| {
            let path = location::normalize(unit.source.path());
            if unit.is_from_profile() || is_subject(unit) || self.checked.contains(&path) {
                return false;
            }
            if unit.is_generated() {
                return true;
            }
            let is_named =
                |path: &str| graph.config.as_ref().is_some_and(|it| it.names_library(path));
            let checked = || folders_around(&path).filter(|it| self.checked.contains(*it));
            if is_named(&path) {
                return !checked().any(|folder| is_named(&location::join(folder, "_")));
            }
            let is_checked = checked().next().is_some() || location::is_inside(&path, entry);
            // An import path that holds the template also holds the files that belong to it.
            let is_supplied_by = |folder: &String| {
                location::is_inside(&path, folder)
                    && !(by_own_path[index] && location::is_inside(entry, folder))
            };
            location::is_url(&path)
                || (by_url[index] || mapped.contains_key(&unit.source.id())) && !by_own_path[index]
                || !is_checked && self.import_paths.iter().any(is_supplied_by)
        };
        graph.units.iter().enumerate().filter(is_library).map(|(_, it)| it.source.id()).collect()
    }
}

/// For each unit, whether imports that `follows` takes lead to it from one of `pending`.
fn reached(
    graph: &ImportGraph,
    mut pending: Vec<usize>,
    follows: &dyn Fn(&Unit, &str, &Unit) -> bool,
) -> Vec<bool> {
    let mut reached = vec![false; graph.units.len()];
    while let Some(index) = pending.pop() {
        if std::mem::replace(&mut reached[index], true) {
            continue;
        }
        let from = &graph.units[index];
        for (import, target) in from.imports() {
            if let (Some(name), ImportTarget::Unit(to)) = (&import.file, target)
                && follows(from, name, &graph.units[to])
            {
                pending.push(to);
            }
        }
    }
    reached
}

/// Whether an import names what others publish: by a URL, or in a manager's catalog.
fn is_remote(import: &str) -> bool {
    location::is_url(import) || CatalogImport::of(import).is_some()
}

/// Whether `name` is the path from the one file to the other.
fn leads_by_path(from: &Unit, name: &str, to: &Unit) -> bool {
    let wanted = location::normalize(to.source.path());
    location::resolve(&location::folder_of(from.source.path()), name).any(|it| it == wanted)
}

/// From the innermost to the outermost.
fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    let named = path.rmatch_indices('/').map(|(slash, _)| &path[..slash.max(1)]);
    named.chain([""]).filter(|folder| location::is_inside(path, folder))
}

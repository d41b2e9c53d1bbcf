//! Finds the templates, libraries and packages among the files of a folder.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use toscope_base::sort::LeanSort;
use toscope_model::archive::{is_yaml, package_folders};
use toscope_model::config::Config;
use toscope_model::workspace::{Contents, Survey, Workspace, location};

use super::gitignore::{GITIGNORE, Gitignores};

/// Where an analysis starts: [`analyze`](crate::analyze) takes its path, whatever its kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Root {
    pub path: String,
    pub kind: RootKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootKind {
    /// A file with a topology.
    Template,
    /// A file without one.
    Library,
    /// An unpacked archive.
    Package,
}

pub struct Found {
    /// In the order of their paths.
    pub roots: Vec<Root>,
    /// The files that are no roots since a root imports them, and so checks them.
    pub imported: Vec<String>,
}

/// The roots that [`search`] finds.
pub fn roots(workspace: &mut Workspace, folder: &str) -> Vec<Root> {
    search(workspace, folder).roots
}

/// What is to be checked among the workspace's files under `folder`.
///
/// It also readies the workspace for that: the packages can be analysed, and unless the
/// config names import paths, the files supply the types that no import brings.
pub fn search(workspace: &mut Workspace, folder: &str) -> Found {
    let folder = location::normalize(folder);
    let config = workspace.config_for(&folder);
    let mut paths = visible_paths(workspace, &folder);
    // What the folder's config says holds below it, also where a nearer one says more.
    let configs = |workspace: &mut Workspace, path: &str| {
        config.clone().into_iter().chain(workspace.config_for(path))
    };
    paths.retain(|path| !configs(workspace, path).any(|it| is_excluded(&it, &folder, path)));
    let packages = package_folders(&paths);
    let mut files = BTreeMap::new();
    for path in paths.iter().filter(|path| is_yaml(path)) {
        files.extend(workspace.survey(path).map(|survey| (path.as_str(), survey)));
    }
    let has_import_paths = config.as_ref().is_some_and(|it| !it.import_paths.is_empty());
    workspace.set_type_sources(files.keys().copied().filter(|_| !has_import_paths));
    workspace.set_package_folders(&packages);

    // A library that is named as the folder to check is checked.
    let mut is_library = |path: &str| {
        configs(workspace, path)
            .any(|it| it.names_library(path) && !it.names_library(&any_file_in(&folder)))
    };
    let is_packaged = |path: &str| location::folders_around(path).any(|it| packages.contains(it));
    files.retain(|path, _| !is_library(path) && !is_packaged(path));
    let mut found = importers_first(&files);
    let packages = Vec::from_iter(packages.into_iter().filter(|it| !is_library(&any_file_in(it))));
    for path in packages {
        // A project that is an archive is analysed from its entry file.
        let is_project =
            workspace.project.as_ref().is_some_and(|it| it.is_archive() && it.root() == path);
        let entry = is_project.then(|| workspace.project_entry(None)).flatten();
        found.roots.push(Root { path: entry.unwrap_or(path), kind: RootKind::Package });
    }
    found.roots.lean_sort_by_key(|root| root.path.clone());
    found
}

/// Whether the config leaves `path` out of a search of `folder`. It does not if it excludes
/// all of the folder, which the user has then asked for by name.
pub fn is_excluded(config: &Config, folder: &str, path: &str) -> bool {
    config.excludes(path) && !config.excludes(&any_file_in(folder))
}

/// A path that only a pattern for all of `folder` matches.
fn any_file_in(folder: &str) -> String {
    location::join(folder, "\0")
}

/// Those that are neither hidden nor ignored.
fn visible_paths(workspace: &Workspace, folder: &str) -> Vec<String> {
    let mut gitignores = Gitignores::default();
    let mut paths = Vec::new();
    for file in workspace.sources() {
        let path = location::normalize(file.path());
        if location::file_name(&path) == GITIGNORE {
            gitignores.add(&location::folder_of(&path), file.text());
        } else if location::is_inside(&path, folder) {
            paths.push(path);
        }
    }
    paths.retain(|path| {
        let folders = location::folders_around(path).filter(|it| it.len() > folder.len());
        let mut parts = folders.map(|it| (it, true)).chain([(path.as_str(), false)]);
        !parts.any(|(part, is_folder)| {
            location::file_name(part).starts_with('.') || gitignores.ignores(part, is_folder)
        })
    });
    paths
}

/// A file that another imports may lean on that one's version and types, so it is checked through it.
fn importers_first(files: &BTreeMap<&str, Survey>) -> Found {
    let imports_of = |path: &str| {
        let imports = files[path].imports.iter();
        imports.filter_map(|places| places.iter().find_map(|it| files.get_key_value(it.as_str())))
    };
    let imported: FxHashSet<_> =
        files.keys().flat_map(|it| imports_of(it)).map(|it| *it.0).collect();
    let candidates = files.iter().filter_map(|(&path, survey)| match survey.contents {
        Contents::Topology => Some((path, RootKind::Template)),
        Contents::Definitions => Some((path, RootKind::Library)),
        Contents::Part => None,
    });
    // An imported file is still left if its importers are in a circle, or are no roots themselves.
    let mut candidates: Vec<_> = candidates.collect();
    candidates
        .lean_sort_by_key(|(path, kind)| (imported.contains(path), *kind != RootKind::Template));
    let mut found = Found { roots: Vec::new(), imported: Vec::new() };
    let mut reached = FxHashSet::default();
    for (root, kind) in candidates {
        if !reached.insert(root) {
            continue;
        }
        found.roots.push(Root { path: root.into(), kind });
        let mut pending = vec![root];
        while let Some(importer) = pending.pop() {
            for path in imports_of(importer).map(|it| *it.0).filter(|it| reached.insert(*it)) {
                found.imported.push(path.into());
                pending.push(path);
            }
        }
    }
    found
}

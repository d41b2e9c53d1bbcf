//! Looks near a template for the folder that would supply its unknown types.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use toscope_core::{Rule, Span, Supply};
use toscope_model::workspace::{UnitOrigin, Workspace};

use super::{EntryKind, Template, read, tree};

/// How many folders around the template are searched, and how much of each.
const LEVELS: usize = 5;
const ENTRY_LIMIT: usize = 5_000;
const TEXT_LIMIT: u64 = 10_000_000;

/// By their folders. The templates of a run mostly have the same ones around them.
static TREES: Mutex<BTreeMap<PathBuf, Tree>> = Mutex::new(BTreeMap::new());

/// Paths are real ones.
struct TypeHomes {
    /// The import path that supplies the types, and those that they need in turn.
    folder: PathBuf,
    /// By the name of each type.
    files: HashMap<String, PathBuf>,
}

/// The definitions below a folder.
struct Tree {
    workspace: Workspace,
}

impl Template<'_> {
    /// A hint for each unknown type that the nearest folder with any of them defines, by its place.
    pub fn type_hints(&self) -> HashMap<Span, String> {
        let analysis = self.analysis.as_ref();
        let unknown = analysis.diagnostics().iter().filter(|it| it.rule == Rule::UnknownType);
        let name_at = |at: Span| Some(analysis.file(at.file)?.slice(at).trim_matches(['"', '\'']));
        let unknown: Vec<_> = unknown.filter_map(|it| Some((it.span, name_at(it.span)?))).collect();
        // A package has to bring its own types.
        if unknown.is_empty() || self.kind != EntryKind::File {
            return HashMap::new();
        }
        let names: HashSet<_> = unknown.iter().map(|it| it.1).collect();
        let template = self.location(analysis.entry());
        let mut trees = TREES.lock().unwrap_or_else(PoisonError::into_inner);
        let homes = folders_around(&template).into_iter().find_map(|folder| {
            let tree = trees.entry(folder.into()).or_insert_with(|| Tree::read(folder));
            tree.homes(folder, &template, analysis.entry().text(), &names)
        });
        let Some(TypeHomes { folder, files }) = homes else { return HashMap::new() };
        let folder = self.spelling(&folder);
        let hints = unknown.into_iter().filter_map(|(span, name)| {
            let file = self.spelling(files.get(name)?);
            Some((span, format!("`{file}` defines it; add `--import-path {folder}`")))
        });
        hints.collect()
    }

    fn spelling(&self, real: &Path) -> String {
        let names = &self.supplier.names;
        match names.for_user(&names.for_core(real)).trim_end_matches(MAIN_SEPARATOR) {
            "" => ".".into(),
            spelled => spelled.into(),
        }
    }
}

/// Up to the root of the repository. The folders that hold everybody's files are no part of one.
fn folders_around(template: &Path) -> Vec<&Path> {
    let shared = [std::env::home_dir(), Some(std::env::temp_dir())].into_iter().flatten();
    let shared: Vec<_> = shared.filter_map(|it| dunce::canonicalize(it).ok()).collect();
    let mut folders = Vec::new();
    for folder in template.ancestors().skip(1).take(LEVELS) {
        if folder.parent().is_none() || shared.iter().any(|it| it.starts_with(folder)) {
            break;
        }
        folders.push(folder);
        if folder.join(".git").exists() {
            break;
        }
    }
    folders
}

impl Tree {
    /// The shallowest files first, as far as the limits allow. No link is followed.
    fn read(top: &Path) -> Self {
        let mut workspace = Workspace::new();
        workspace.add_import_path("");
        let (mut pending, mut entries, mut bytes) = (VecDeque::from([top.to_owned()]), 0, 0);
        while let Some(folder) = pending.pop_front().filter(|_| entries < ENTRY_LIMIT) {
            for item in tree::list(&folder).unwrap_or_default().into_iter().take(ENTRY_LIMIT) {
                entries += 1;
                if item.target.is_some() || item.is_hidden() {
                    continue;
                } else if item.is_folder {
                    pending.push_back(item.path);
                } else if item.is_definitions()
                    && let Ok(size) = item.path.metadata().map(|it| it.len())
                    && bytes + size <= TEXT_LIMIT
                    && let Ok(content) = read::regular_file(&item.path)
                {
                    bytes += size;
                    workspace.set_bytes(&name_below(top, &item.path), content);
                }
            }
        }
        Self { workspace }
    }

    /// Loads the template as `--import-path` would have it, so that the hint is known to hold.
    fn homes(
        &mut self,
        top: &Path,
        template: &Path,
        text: &str,
        names: &HashSet<&str>,
    ) -> Option<TypeHomes> {
        let entry = name_below(top, template);
        self.workspace.set_file(&entry, text.into());
        let supply = &mut |_: &str| Supply::Absent;
        let graph = self.workspace.import_graph(&entry, supply, &mut Default::default());
        let found: Vec<_> =
            graph.units.iter().filter(|it| it.origin == UnitOrigin::Library).collect();
        let homes = found.iter().flat_map(|unit| {
            let wanted = unit.template.types.iter().filter(|it| names.contains(it.name.as_str()));
            wanted.map(|it| (it.name.as_str().to_owned(), top.join(unit.source.path())))
        });
        let files: HashMap<_, _> = homes.collect();
        // A folder such as `nodetypes` serves the next type too, where a deeper one would not.
        let mut tops = found.iter().map(|it| it.source.path().split_once('/').map(|it| it.0));
        let first = tops.next().filter(|_| !files.is_empty())?;
        let only = first.filter(|_| tops.all(|it| it == first));
        Some(TypeHomes { folder: only.map_or(top.into(), |it| top.join(it)), files })
    }
}

fn name_below(top: &Path, file: &Path) -> String {
    let name = file.strip_prefix(top).unwrap_or(file).to_string_lossy();
    name.replace(MAIN_SEPARATOR, "/")
}

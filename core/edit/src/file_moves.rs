//! Makes imports, artifacts, manifests, views and `TOSCA.meta` follow files that get new paths.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::sort::LeanSort;
use toscope_base::source::{FileId, Patch};
use toscope_model::archive::{Archive, Meta};
use toscope_model::workspace::{Project, Workspace, location};
use toscope_syntax::DeclaredVersion;
use toscope_yaml::{Name, Node};

use crate::refusal::Refusal;
use crate::views;

/// Under these keynames, a scalar may be the path of a file.
const NAMING_FILES: [&str; 4] = ["imports", "artifacts", "interfaces", "implementation"];
/// Under these it is not, whatever it looks like.
const NAMING_NONE: [&str; 6] =
    ["description", "metadata", "inputs", "outputs", "properties", "deploy_path"];

/// The patches that keep all references in the project true when files move, each from the
/// first path of its pair to the second.
pub fn follow_moves(
    workspace: &mut Workspace,
    moves: &[(String, String)],
    entry: &str,
) -> Result<Vec<Patch>, Refusal> {
    let is_definitions = |path: &str| Archive::is_definitions(path) || path == entry;
    let files = workspace.project_files(is_definitions);
    let documents: Vec<_> = files.into_iter().map(|id| (id, workspace.document(id))).collect();
    let references = workspace.project_references();
    let mut configs: Vec<_> = moves.iter().filter_map(|it| workspace.config_for(&it.0)).collect();
    configs.lean_sort_by_key(|it| it.source.id());
    configs.dedup_by_key(|it| it.source.id());
    let Some(project) = &workspace.project else { return Ok(Vec::new()) };
    let moves = moves.iter().map(|(from, to)| (from.as_str(), to.as_str())).collect();
    let file_moves = FileMoves { moves, project, roots: Default::default(), entry };
    let file_moves = FileMoves {
        roots: (location::normalize(project.listing.wrapper()), file_moves.new_root()),
        ..file_moves
    };
    let mut patches = Vec::new();
    for (file, document) in documents {
        if !document.readable {
            refuse_if_affected(workspace, file, &file_moves)?;
        } else if let Some(root) = &document.root {
            let path = workspace.stored(file).source.path();
            file_moves.refuse_if_foreign(path, root)?;
            patches.extend(file_moves.in_definitions(path, root));
        }
    }
    for config in configs {
        patches.extend(views::follow_moves(&config, &|path| file_moves.new_path(path).into()));
    }
    let (root, new_root) = &file_moves.roots;
    if let Some(meta) = workspace.meta_source() {
        patches.extend(Meta::with_paths(&meta, |path| {
            let old = project.find(&location::join(root, path))?;
            let new = location::relative(new_root, file_moves.moves.get(&*old)?);
            (new != location::relative(root, &old)).then_some(new)
        }));
    }
    let new_path = |path: &str| file_moves.new_path(&location::join(root, path)).to_owned();
    patches.extend(references.iter().flat_map(|references| {
        references.follow_moves(|manifest, target| {
            let folder = manifest.map(|manifest| location::folder_of(&new_path(manifest)));
            location::relative(folder.as_ref().unwrap_or(new_root), &new_path(target))
        })
    }));
    Ok(patches)
}

fn refuse_if_affected(
    workspace: &Workspace,
    file: FileId,
    file_moves: &FileMoves,
) -> Result<(), Refusal> {
    let source = &workspace.stored(file).source;
    let (path, text) = (source.path(), source.text());
    let mut names = file_moves.moves.keys().filter_map(|moved| moved.rsplit('/').next());
    let leaves_folder = location::folder_of(path) != location::folder_of(file_moves.new_path(path));
    let is_named = names.any(|name| text.contains(name) || text.contains(&location::encode(name)));
    if is_named || leaves_folder && text.contains("imports") {
        let message = format!("the imports of `{path}` cannot follow while it is not valid YAML");
        return Err(Refusal::new(message).hint("fix that file first"));
    }
    Ok(())
}

struct FileMoves<'a> {
    moves: FxHashMap<&'a str, &'a str>,
    project: &'a Project,
    /// The folder around all its files, before and after.
    roots: (String, String),
    entry: &'a str,
}

impl FileMoves<'_> {
    fn in_definitions(&self, path: &str, root: &Node) -> Vec<Patch> {
        let patch = |name: &Name| {
            Some(Patch { span: name.span(), text: name.spelling_of(&self.rewritten(path, name)?) })
        };
        file_names_in(root).iter().filter_map(patch).collect()
    }

    /// Another tool's language may name a file under any keyname.
    fn refuse_if_foreign(&self, path: &str, root: &Node) -> Result<(), Refusal> {
        if toscope_syntax::declared_version(Some(root)) != DeclaredVersion::Foreign {
            return Ok(());
        }
        let followed: FxHashSet<_> =
            self.in_definitions(path, root).iter().map(|it| it.span).collect();
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            let is_left = |name: &Name| {
                !followed.contains(&name.span()) && self.rewritten(path, name).is_some()
            };
            if let Some(name) = Name::of(node).filter(is_left) {
                let message = format!(
                    "`{path}` names `{name}` where toscope cannot tell that it means the file"
                );
                return Err(Refusal::new(message).hint("change that in the text first"));
            }
            let values = node.written_entries().unwrap_or_default().iter().map(|it| &it.value);
            let inner = node.items().unwrap_or_default().iter().chain(values);
            pending.extend(inner.filter(|it| it.alias_target().is_none()));
        }
        Ok(())
    }

    /// What `reference` in the file at `path` must become; `None` if it may stay.
    fn rewritten(&self, path: &str, reference: &str) -> Option<String> {
        let from_root = reference.strip_prefix('/');
        let bare = from_root.unwrap_or(reference);
        let folders_of =
            |path| (location::folder_of(path), location::folder_of(self.new_path(path)));
        // The folders that it may start from, before and after, in the order in which they are tried.
        let own = from_root.is_none().then(|| folders_of(path));
        let root = self.project.is_archive().then(|| self.roots.clone());
        let mut starts = own.into_iter().chain(root).chain([folders_of(self.entry)]);
        let decoded = location::decode(bare);
        let (target, after, is_encoded) = starts.find_map(|(before, after)| {
            let find = |name: &str| self.project.find(&location::join(&before, name));
            match decoded.as_deref().and_then(find) {
                Some(target) => Some((target, after, true)),
                None => Some((find(bare)?, after, false)),
            }
        })?;

        let target = self.new_path(&target);
        let name = decoded.as_deref().filter(|_| is_encoded).unwrap_or(bare);
        let unchanged = location::join(&after, name);
        if unchanged == target || self.project.find(&unchanged).is_some_and(|it| it == target) {
            return None;
        }
        let mut relative = location::relative(&after, target);
        // A name that looks as if it held escapes could be taken for that of another file.
        let is_ambiguous = location::decode(&relative)
            .is_some_and(|it| self.project.find(&location::join(&after, &it)).is_some());
        if is_encoded || is_ambiguous {
            relative = location::encode(&relative);
        }
        let start = ["/", "./"].into_iter().find(|start| reference.starts_with(start));
        Some(format!(
            "{}{relative}",
            start.filter(|_| !relative.starts_with("../")).unwrap_or_default()
        ))
    }

    /// The root stays where it is, unless all files leave it together.
    fn new_root(&self) -> String {
        let wrapper = self.project.listing.wrapper();
        let mut roots = self.project.listing.paths().map(|path| {
            let new = self.moves.get(&*format!("{wrapper}{path}"))?;
            new.strip_suffix(path).filter(|root| root.is_empty() || root.ends_with('/'))
        });
        let first = roots.next().flatten();
        location::normalize(first.filter(|_| roots.all(|root| root == first)).unwrap_or(wrapper))
    }

    fn new_path<'p>(&'p self, path: &'p str) -> &'p str {
        self.moves.get(path).copied().unwrap_or(path)
    }
}

/// The scalars of a file of definitions that may name a file.
pub fn file_names_in(root: &Node) -> Vec<Name> {
    let mut names = Vec::new();
    gather(root, false, &mut names);
    // Aliases bring one scalar to several places.
    names.lean_sort_by_key(Name::span);
    names.dedup_by_key(|name| name.span());
    names
}

fn gather(node: &Node, may_name_file: bool, names: &mut Vec<Name>) {
    let written = node.alias_target().unwrap_or(node);
    names.extend(Name::of(written).filter(|_| may_name_file));
    for item in node.items().unwrap_or_default() {
        gather(item, may_name_file, names);
    }
    for entry in node.entries().unwrap_or_default() {
        let key = entry.key.text().unwrap_or_default();
        let may_name_file =
            NAMING_FILES.contains(&key) || may_name_file && !NAMING_NONE.contains(&key);
        gather(&entry.value, may_name_file, names);
    }
}

//! Resolves the paths of a crate, through re-exports, to the files that define their items.

use std::collections::BTreeMap;

use crate::modules::{Location, ModuleId, ModuleTree, ROOT};

/// One file's use of an item of another file.
#[derive(Clone, Debug)]
pub struct Import {
    pub from: Location,
    /// Where it first names the item.
    pub line: usize,
    pub to: Location,
    pub item: String,
}

/// All imports of a crate. `mod`, a re-export and the `use` of a module are none in themselves.
pub fn between_files(tree: &ModuleTree) -> Vec<Import> {
    let mut first_lines = BTreeMap::new();
    for (id, module) in tree.modules.iter().enumerate() {
        let uses = module.scope.uses.iter().filter(|it| !it.is_reexport).map(|it| &it.path);
        for path in uses.chain(&module.scope.paths) {
            let mut resolver = Resolver { tree, pending: Vec::new() };
            if let Some(Target::Item(owner, item)) = resolver.path(id, &path.segments, Prefer::Item)
            {
                let key = (&module.location, &tree.modules[owner].location, item);
                first_lines.entry(key).or_insert(path.line);
            }
        }
    }
    first_lines
        .into_iter()
        .filter(|((from, to, _), _)| from != to)
        .map(|((from, to, item), line)| Import { from: from.clone(), line, to: to.clone(), item })
        .collect()
}

enum Target {
    Module(ModuleId),
    Item(ModuleId, String),
    OtherCrate,
}

/// Which is meant where a module and a function have one name.
#[derive(Clone, Copy, PartialEq)]
enum Prefer {
    Module,
    Item,
}

struct Resolver<'a> {
    tree: &'a ModuleTree,
    /// The names that are being looked up, since `use` declarations may refer to each other.
    pending: Vec<(ModuleId, &'a str, Prefer)>,
}

impl<'a> Resolver<'a> {
    fn path(&mut self, from: ModuleId, segments: &'a [String], prefer: Prefer) -> Option<Target> {
        let mut module = from;
        for (index, name) in segments.iter().enumerate() {
            let prefer = if index + 1 == segments.len() { prefer } else { Prefer::Module };
            module = match name.as_str() {
                "crate" => ROOT,
                "self" => module,
                "super" => self.tree.modules[module].parent?,
                _ => match self.name(module, name, prefer) {
                    Some(Target::Module(child)) => child,
                    Some(target) => return Some(target),
                    None if index == 0 => return Some(Target::OtherCrate),
                    // The crate compiles, so a macro defines it.
                    None => return Some(Target::Item(module, name.clone())),
                },
            };
        }
        Some(Target::Module(module))
    }

    fn name(&mut self, id: ModuleId, name: &'a str, prefer: Prefer) -> Option<Target> {
        let module = &self.tree.modules[id];
        let child = module.children.get(name).map(|&child| Target::Module(child));
        if prefer == Prefer::Module && child.is_some() {
            return child;
        }
        if prefer == Prefer::Item && module.scope.items.contains(name) {
            return Some(Target::Item(id, name.to_owned()));
        }
        let mut imported = None;
        if !self.pending.contains(&(id, name, prefer)) {
            self.pending.push((id, name, prefer));
            imported = self.imported(id, name, prefer);
            self.pending.pop();
        }
        let own = module.scope.items.contains(name).then(|| Target::Item(id, name.to_owned()));
        imported.or(child).or(own)
    }

    fn imported(&mut self, id: ModuleId, name: &'a str, prefer: Prefer) -> Option<Target> {
        let module = &self.tree.modules[id];
        if let Some(named) = module.scope.uses.iter().find(|it| it.name.as_deref() == Some(name)) {
            return self.path(id, &named.path.segments, prefer);
        }
        if module.scope.items.contains(name) || module.children.contains_key(name) {
            return None;
        }
        let mut globs = module.scope.uses.iter().filter(|it| it.name.is_none());
        globs.find_map(|glob| match self.path(id, &glob.path.segments, Prefer::Module)? {
            Target::Module(source) => self.name(source, name, prefer),
            _ => None,
        })
    }
}

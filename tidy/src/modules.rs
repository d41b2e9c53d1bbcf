//! The modules of one crate, found by following `mod` from its root file. Tests are left out.

use std::collections::BTreeMap;

use syn::Item;

use crate::scope::{Scope, is_test_only};

/// An index into [`ModuleTree::modules`].
pub(crate) type ModuleId = usize;

pub(crate) const ROOT: ModuleId = 0;

pub struct ModuleTree {
    pub(crate) modules: Vec<Module>,
}

pub(crate) struct Module {
    pub location: Location,
    pub parent: Option<ModuleId>,
    pub children: BTreeMap<String, ModuleId>,
    pub scope: Scope,
}

/// A file and its module path. An inline module has the location of the file that it is in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub file: String,
    pub path: Vec<String>,
}

/// Gives the text of a file, if there is one of that name.
type Read<'a> = &'a dyn Fn(&str) -> Option<String>;

impl ModuleTree {
    pub fn load(root: &str, read: Read) -> Result<Self, String> {
        let (file, items) = parse_first(&[root.to_owned()], read)?;
        let folder = root.rsplit_once('/').map_or(".", |(folder, _)| folder);
        let mut tree = Self { modules: Vec::new() };
        tree.add(None, Location { file, path: Vec::new() }, folder, &items, read)?;
        Ok(tree)
    }

    pub fn root_file(&self) -> &str {
        &self.modules[ROOT].location.file
    }

    /// Each glob re-export and `#[doc(hidden)]`, with its place.
    pub fn unlisted_exports(&self) -> Vec<String> {
        let mut found = Vec::new();
        for Module { location: Location { file, .. }, scope, .. } in &self.modules {
            let globs = scope.uses.iter().filter(|it| it.is_reexport && it.name.is_none());
            found.extend(globs.map(|it| format!("{file}:{}: a glob re-export", it.path.line)));
            found.extend(scope.hidden.iter().map(|line| format!("{file}:{line}: #[doc(hidden)]")));
        }
        found
    }

    /// Adds a module, and its children, whose files are in `folder`.
    fn add(
        &mut self,
        parent: Option<ModuleId>,
        location: Location,
        folder: &str,
        items: &[Item],
        read: Read,
    ) -> Result<ModuleId, String> {
        let id = self.modules.len();
        self.modules.push(Module {
            location: location.clone(),
            parent,
            children: BTreeMap::new(),
            scope: Scope::of(items),
        });
        for item in items {
            let Item::Mod(module) = item else { continue };
            if is_test_only(&module.attrs) {
                continue;
            }
            let name = module.ident.to_string();
            let folder = format!("{folder}/{name}");
            let child = if let Some((_, items)) = &module.content {
                self.add(Some(id), location.clone(), &folder, items, read)?
            } else {
                let (file, items) =
                    parse_first(&[format!("{folder}.rs"), format!("{folder}/mod.rs")], read)?;
                let mut path = location.path.clone();
                path.push(name.clone());
                self.add(Some(id), Location { file, path }, &folder, &items, read)?
            };
            self.modules[id].children.insert(name, child);
        }
        Ok(id)
    }
}

/// The name and the items of the first of these files that exists.
fn parse_first(files: &[String], read: Read) -> Result<(String, Vec<Item>), String> {
    let (file, text) = files
        .iter()
        .find_map(|file| Some((file, read(file)?)))
        .ok_or_else(|| format!("cannot read {}", files.join(" or ")))?;
    match syn::parse_file(&text) {
        Ok(parsed) => Ok((file.clone(), parsed.items)),
        Err(error) => Err(format!("{file}:{}: {error}", error.span().start().line)),
    }
}

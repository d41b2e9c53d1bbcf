//! Adds, from the import path, the files that define types which no imported file defines.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use toscope_base::source::FileId;
use toscope_base::{TypeKind, limits};
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::ServiceTemplate;

use super::loader::Loader;
use crate::workspace::catalog::Label;
use crate::workspace::load_cache::{Premise, WantedType};
use crate::workspace::type_names::TypeNames;
use crate::workspace::{UnitOrigin, location};

impl Loader<'_> {
    /// The types that the entry file needs from the import path.
    pub fn types_to_find(&mut self) -> Vec<WantedType> {
        // Cloudify knows only the types that a blueprint imports.
        if !self.has_import_path() || self.graph.entry().template.dialect.blueprint {
            return Vec::new();
        }
        let (entry, others) =
            (self.graph.entry().template.clone(), self.graph.units.others.clone());
        let own = TypeNames::of([&*entry]);
        let mut used = types_in_use(&entry);
        used.retain(|&(kind, name, _)| {
            !own.has(kind, name)
                && !self.is_built_in(kind, name)
                && !others.type_names().has(kind, name)
                && self.home_of(Label::Type(kind, name.into())).is_some()
        });
        used.into_iter()
            .map(|(kind, name, version)| (kind, name.into(), version.map(Into::into)))
            .collect()
    }

    /// For the types that an entry file of this dialect `wants`, and then for all other files.
    pub fn add_from_import_path(&mut self, wants: &[WantedType], dialect: &'static Dialect) {
        if !self.has_import_path() || dialect.blueprint {
            return;
        }
        let mut defined = TypeNames::of(self.graph.units.iter().skip(1).map(|it| &*it.template));
        for (kind, name, version) in wants {
            if let Some(file) = self.file_to_add(&defined, *kind, name, version.as_deref()) {
                self.add_library(file, dialect, &mut defined);
            }
        }
        let of_entry = TypeNames::of([&*self.graph.entry().template]);
        let mut next = 1;
        while let Some(template) = self.graph.units.get(next).map(|unit| unit.template.clone()) {
            for (kind, name, version) in types_in_use(&template) {
                let Some(file) = self.file_to_add(&defined, kind, name, version) else { continue };
                let is_of_entry = of_entry.has(kind, name);
                self.premises.push(Premise::EntryDefines(kind, name.into(), is_of_entry));
                if !is_of_entry {
                    self.add_library(file, template.dialect, &mut defined);
                }
            }
            next += 1;
        }
    }

    fn has_import_path(&self) -> bool {
        !self.workspace.import_paths.is_empty() || !self.workspace.type_sources.is_empty()
    }

    fn file_to_add(
        &mut self,
        defined: &TypeNames,
        kind: TypeKind,
        name: &str,
        version: Option<&str>,
    ) -> Option<FileId> {
        let is_needed = !defined.has(kind, name) && !self.is_built_in(kind, name);
        (is_needed && self.graph.units.len() < limits::IMPORTS).then_some(())?;
        version
            .and_then(|it| self.home_of(Label::VersionedType(kind, name.into(), it.into())))
            .or_else(|| self.home_of(Label::Type(kind, name.into())))
    }

    fn add_library(&mut self, file: FileId, user: &'static Dialect, defined: &mut TypeNames) {
        let first = self.graph.units.len();
        self.add(file, UnitOrigin::Library, Some(user));
        self.follow_imports(first);
        self.graph.units.iter().skip(first).for_each(|unit| defined.add(&unit.template));
    }

    fn is_built_in(&mut self, kind: TypeKind, name: &str) -> bool {
        let mut files = self.progress.profiles.iter().flat_map(|profile| profile.0);
        files.any(|file| self.workspace.profile_names(file).has(kind, name))
    }

    /// Where several files define it, the one with the fewest other types and no topology is the
    /// likeliest to be meant. The host's import paths come before a config's.
    fn home_of(&mut self, ty: Label) -> Option<FileId> {
        let found = self.search(ty).into_iter();
        let lies_in =
            |path: &str, folders: &[String]| folders.iter().any(|it| location::is_inside(path, it));
        let given = self.workspace.host_import_paths();
        // A package is shipped without the folder around it, and so may not lean on its types.
        let is_source =
            |path: &str| self.graph.package.is_none() && self.workspace.type_sources.contains(path);
        found
            .filter(|it| lies_in(&it.path, &self.workspace.import_paths) || is_source(&it.path))
            .min_by_key(|it| (!lies_in(&it.path, given), it.details.has_topology, it.details.count))
            .map(|it| it.file)
    }
}

/// Each once, in the order of the text. A file with namespaces sees only what it imports.
fn types_in_use(
    template: &ServiceTemplate,
) -> IndexSet<(TypeKind, &str, Option<&str>), FxBuildHasher> {
    let templates =
        template.topology.iter().flat_map(|it| it.nodes.iter().chain(&it.relationships));
    let templates: FxHashSet<_> = templates.map(|template| &template.name).collect();
    let references = template.references.iter().filter(|_| !template.dialect.has_namespaces());
    let of_types = references.filter(|it| it.certain || !templates.contains(&it.name));
    of_types.map(|it| (it.kind, it.name.as_str(), it.version.as_deref())).collect()
}

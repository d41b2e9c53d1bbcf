//! Which type a name means in the file where it stands (1.3, sections 3.2 and 5.2).
//!
//! Real tools keep one namespace for all files, and real files rely on it: a file may use a type
//! that only its importer imports. So every type is visible everywhere, and imports only decide
//! among types of the same name and give meaning to prefixes. 2.0 is stricter: see `namespace`.

use std::cell::OnceCell;
use std::sync::{Arc, PoisonError};

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::sort::LeanSort;
use toscope_base::source::{FileId, Span};
use toscope_syntax::dialect::successor_in_simple_2_0;
use toscope_syntax::grammar::TypeDefinition;
use toscope_yaml::Name;

use super::gaps::without_prefix;
use super::open_questions::OpenQuestions;
use super::{Type, TypeId, Types};
use crate::workspace::{ImportGraph, ImportTarget, UnitOrigin};

impl Types {
    /// Gives every definition an id and its names, and nothing else yet.
    pub(super) fn named(graph: Arc<ImportGraph>) -> Self {
        let mut types = Types::with_built_in(graph);
        types.name_own();
        types
    }

    pub(super) fn name_own(&mut self) {
        let units = self.own_units().enumerate().filter(|(_, unit)| !unit.is_built_in());
        let templates: Vec<_> = units.map(|(index, unit)| (index, unit.template.clone())).collect();
        for (index, template) in templates {
            template.types.iter().for_each(|definition| self.add_defined(definition, index));
        }
    }

    fn add_defined(&mut self, definition: &Arc<TypeDefinition>, unit: usize) {
        let (kind, name) = (definition.kind, &definition.name);
        let home = &self.graph().units[unit];
        let (shared, built_in) =
            (!home.template.dialect.has_namespaces(), home.origin == UnitOrigin::Profile);
        let normative = self.built_in(kind, name).filter(|_| shared && name.starts_with("tosca."));
        let earlier = self.definitions_of(kind, name).filter(|_| shared).map(|all| all[0].0);
        let predecessor = self.predecessor(definition).filter(|_| built_in && !shared);
        let original =
            earlier.or(normative).or(predecessor).map(|id| self[id].original.unwrap_or(id));
        let id = self.push(Type {
            definition: Some(definition.clone()),
            original,
            built_in,
            ..Type::default()
        });
        let meant = self.restated_primitive(definition).filter(|_| shared).unwrap_or(id);
        self.own.defined[kind as usize].entry(name.clone()).or_default().push((meant, unit));
        if let (Some(replaced), None) = (normative, earlier) {
            let names = Arc::make_mut(&mut self.names.built_in)[kind as usize].values_mut();
            names.filter(|named| **named == replaced).for_each(|named| *named = id);
        }
    }

    /// The normative type of 1.x whose place `definition` has in the Simple Profile for 2.0. They
    /// count as one, so that a file of 2.0 can use a library of 1.x.
    fn predecessor(&self, TypeDefinition { kind, name, .. }: &TypeDefinition) -> Option<TypeId> {
        let names = [name.as_str(), super::short_name(name)].into_iter();
        let mut namesakes = names.filter_map(|it| self.built_in(*kind, it));
        let found =
            namesakes.find(|it| successor_in_simple_2_0(*kind, self[*it].name()) == Some(name));
        // 1.0 has no other capability for hosting.
        let is_hosting = *kind == TypeKind::Capability && name.as_str() == "Compute";
        found.or_else(|| self.built_in(*kind, "Container").filter(|_| is_hosting))
    }

    /// The primitive whose name `definition` has, if it gives that name no meaning of its own.
    /// ONAP and Puccini declare the primitives in this way.
    pub fn restated_primitive(&self, definition: &TypeDefinition) -> Option<TypeId> {
        let TypeDefinition { kind, name, derived_from, properties, .. } = definition;
        let says_nothing = properties.is_empty()
            && derived_from.as_ref().is_none_or(|it| {
                it == name || matches!(super::short_name(it), "Root" | "scalar-unit")
            });
        self.built_in(*kind, name).filter(|&id| self[id].definition.is_none() && says_nothing)
    }

    pub fn graph(&self) -> &ImportGraph {
        &self.names.graph
    }

    /// The type that `name` means where it stands.
    pub fn lookup(&self, kind: TypeKind, name: &Name) -> Option<TypeId> {
        let unit = self.graph().index_of(name.span().file)?;
        if self.graph().units[unit].is_built_in() {
            return self.built_in(kind, name);
        } else if self.graph().units[unit].template.dialect.has_namespaces() {
            return self.lookup_imported(unit, kind, name);
        }
        let dialect = self.graph().units[unit].template.dialect;
        if let Some(standard) = dialect.primitive_named(name).filter(|_| kind == TypeKind::Data) {
            return self.built_in(kind, standard);
        }
        let exists = |id: &TypeId| dialect.primitives.is_empty() || self[*id].definition.is_some();
        self.lookup_in(unit, kind, name).filter(exists).or_else(|| {
            let found = self.lookup_prefixed(unit, kind, name);
            self.note(|open| open.note_type(kind, name, found.is_some()));
            found
        })
    }

    pub(super) fn note(&self, add: impl FnOnce(&mut OpenQuestions)) {
        if let Some(open) = &self.open {
            add(&mut open.lock().unwrap_or_else(PoisonError::into_inner));
        }
    }

    /// The types of this name in any file, each with the unit that defines it.
    pub(super) fn definitions_of(&self, kind: TypeKind, name: &str) -> Option<&[(TypeId, usize)]> {
        self.layers().find_map(|layer| layer.defined[kind as usize].get(name)).map(Vec::as_slice)
    }

    /// Like [`lookup`](Self::lookup), with the unknown type for a name that does not resolve.
    pub fn resolve(&self, kind: TypeKind, name: &Name) -> TypeId {
        self.lookup(kind, name).unwrap_or(TypeId::UNKNOWN)
    }

    pub fn lookup_among(&self, kinds: &[TypeKind], name: &Name) -> Option<TypeId> {
        kinds.iter().find_map(|&kind| self.lookup(kind, name))
    }

    pub fn built_in(&self, kind: TypeKind, name: &str) -> Option<TypeId> {
        self.names.built_in[kind as usize].get(name.strip_prefix("tosca:").unwrap_or(name)).copied()
    }

    /// The type, built in or from an earlier file, whose name `id` has too.
    pub fn first_of_same_name(&self, id: TypeId) -> Option<TypeId> {
        self[id].original
    }

    /// Whether some file sees the files of both names without a prefix.
    pub fn share_namespace(&self, one: &Name, other: &Name) -> bool {
        let units =
            [one, other].map(|name| self.graph().index_of(name.span().file).unwrap_or_default());
        let sees_both = |viewer: usize| units.iter().all(|&unit| self.reach(viewer)[unit]);
        // A companion is a template of its own, and no tool reads it together with the others.
        let all = self.graph().units.iter().enumerate().take(units[0].max(units[1]) + 1);
        let mut companions = all.filter(|(_, it)| it.origin == UnitOrigin::Companion).peekable();
        if companions.peek().is_some() {
            return companions.any(|(index, _)| sees_both(index));
        }
        !self.names.scopes.has_prefixes || [0, units[0], units[1]].into_iter().any(sees_both)
    }

    fn lookup_in(&self, unit: usize, kind: TypeKind, name: &str) -> Option<TypeId> {
        let Some(all) = self.definitions_of(kind, name) else {
            return self.built_in(kind, name);
        };
        if all.len() == 1 && !self.names.scopes.has_prefixes {
            return Some(all[0].0);
        }
        // Cloudify's own names take no namespace, and the last import of one counts.
        let units = &self.graph().units;
        if units[unit].template.dialect.blueprint && name.starts_with("cloudify.") {
            let rank = |home: usize| (home != 0, !units[home].is_from_profile(), home);
            return all.iter().max_by_key(|it| rank(it.1)).map(|it| it.0);
        }
        self.reachable(unit, kind, name).or_else(|| self.built_in(kind, name)).or_else(|| {
            // A type that this file imports under a prefix has to be named with it.
            let hidden = |home: usize| self.prefixes(unit).any(|(_, to)| self.leads_to(to, home));
            all.iter().find(|(_, home)| !hidden(*home)).map(|(id, _)| *id)
        })
    }

    pub(super) fn reachable(&self, unit: usize, kind: TypeKind, name: &str) -> Option<TypeId> {
        let all = self.definitions_of(kind, name)?;
        let own = all.iter().find(|(_, home)| *home == unit);
        own.or_else(|| all.iter().find(|(_, home)| self.reach(unit)[*home])).map(|(id, _)| *id)
    }

    fn lookup_prefixed(&self, unit: usize, kind: TypeKind, name: &str) -> Option<TypeId> {
        if !self.names.scopes.has_prefixes {
            return None;
        }
        // Each round takes one prefix off, so imports in a circle end too.
        let mut pending = vec![(unit, name), (0, name)];
        let mut next = 0;
        while let Some(&(unit, name)) = pending.get(next) {
            for (prefix, target) in self.prefixes(unit) {
                let Some(rest) = without_prefix(name, prefix) else { continue };
                let found = match target {
                    ImportTarget::Unit(home) => {
                        if !pending.contains(&(home, rest)) {
                            pending.push((home, rest));
                        }
                        self.reachable(home, kind, rest)
                    }
                    ImportTarget::BuiltIn => self.built_in(kind, rest),
                    ImportTarget::Missing => None,
                };
                if found.is_some() {
                    return found;
                }
            }
            next += 1;
        }
        None
    }

    /// Whether a file that is missing or could not be read might define `name`. Whoever keeps
    /// silent for that reason must defer the name in the report.
    pub fn may_be_missing(&self, file: FileId, name: &str) -> bool {
        self.names.gaps.has_unreadable_file || !self.imports_behind(file, name).is_empty()
    }

    /// The imports that lead to no file, and that might bring what `file` calls `name`.
    pub fn imports_behind(&self, file: FileId, name: &str) -> Vec<Span> {
        let isolated = self.graph().unit(file).filter(|it| it.template.dialect.has_namespaces());
        let visible = OnceCell::<FxHashSet<_>>::new();
        self.names.gaps.imports_behind(name, |importer| {
            isolated.is_none_or(|unit| {
                let units = || self.visible_units(unit.source.span(0..0)).into_iter();
                let files = || units().map(|(_, unit)| unit.source.id()).collect();
                visible.get_or_init(files).contains(&importer)
            })
        })
    }

    /// Every name of this kind that would be understood where `place` stands.
    pub fn visible_names(&self, kind: TypeKind, place: &Name) -> Vec<String> {
        let unit = self.graph().index_of(place.span().file).unwrap_or_default();
        if self.graph().units[unit].template.dialect.has_namespaces() {
            return self.imported_names(unit, kind);
        }
        let built_in = self.names.built_in[kind as usize].keys();
        let prefix = if place.contains(':') { "tosca:" } else { "" };
        let mut names: Vec<_> = built_in.map(|name| format!("{prefix}{name}")).collect();
        let primitives = self.graph().units[unit].template.dialect.primitives;
        if kind == TypeKind::Data && !primitives.is_empty() {
            names = primitives.iter().map(|it| it.0.into()).collect();
        }
        for (name, all) in self.layers().flat_map(|layer| &layer.defined[kind as usize]) {
            names.extend(self.lookup_in(unit, kind, name).map(|_| name.as_str().to_owned()));
            for (prefix, target) in self.prefixes(unit) {
                if all.iter().any(|(_, home)| self.leads_to(target, *home)) {
                    let dotted =
                        place.strip_prefix(prefix).is_some_and(|rest| rest.starts_with('.'));
                    let joint = match dotted {
                        _ if self.graph().units[unit].template.dialect.blueprint => "--",
                        true => ".",
                        false => ":",
                    };
                    names.push(format!("{prefix}{joint}{}", name.as_str()));
                }
            }
        }
        names.lean_sort();
        names
    }

    /// The imports with a prefix, of `unit` and of what it imports without one.
    pub(super) fn prefixes(&self, unit: usize) -> impl Iterator<Item = (&str, ImportTarget)> {
        let prefixes = self.names.scopes.prefixes(&self.graph().units, unit).iter();
        prefixes.map(|(prefix, target)| (&**prefix, *target))
    }

    fn leads_to(&self, target: ImportTarget, home: usize) -> bool {
        matches!(target, ImportTarget::Unit(unit) if self.reach(unit)[home])
    }

    pub(super) fn reach(&self, unit: usize) -> &[bool] {
        self.names.scopes.reach(&self.graph().units, unit)
    }
}

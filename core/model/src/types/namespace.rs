//! What a name means where a file sees only what it imports (2.0, Namespaces).

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::sort::LeanSort;
use toscope_base::source::Span;
use toscope_syntax::grammar::FunctionDefinition;

use super::primitive::PRIMITIVES;
use super::{TypeId, Types};
use crate::workspace::{ImportTarget, Unit};

/// How many namespaces are listed for a suggestion.
const MAX_NAMESPACES: usize = 64;

impl Types {
    pub(super) fn lookup_imported(
        &self,
        unit: usize,
        kind: TypeKind,
        name: &str,
    ) -> Option<TypeId> {
        let primitive = PRIMITIVES
            .iter()
            .find(|row| kind == TypeKind::Data && row.1 == name && row.0.exists(true));
        primitive.map(|row| row.0.id()).or_else(|| {
            self.namespaces(unit, name).into_iter().find_map(|(target, rest)| match target {
                ImportTarget::Unit(home) => self.reachable(home, kind, rest),
                ImportTarget::BuiltIn => self.built_in(kind, rest),
                ImportTarget::Missing => None,
            })
        })
    }

    /// Each namespace that the prefixes of `name` may lead to, and what is left of it there.
    fn namespaces<'n>(&self, unit: usize, name: &'n str) -> Vec<(ImportTarget, &'n str)> {
        let mut found = vec![(ImportTarget::Unit(unit), name)];
        let (mut next, mut seen) = (0, FxHashSet::default());
        while let Some(&(target, name)) = found.get(next) {
            if let (ImportTarget::Unit(unit), true) = (target, name.contains(':')) {
                for (prefix, target) in self.prefixes(unit) {
                    let rest = name.strip_prefix(prefix).and_then(|rest| rest.strip_prefix(':'));
                    // What is left is the end of one name, so its length tells it.
                    let is_new = |rest: &&str| seen.insert((target, rest.len()));
                    found.extend(rest.filter(is_new).map(|rest| (target, rest)));
                }
            }
            next += 1;
        }
        let mut imports = self.graph().units[unit].imports();
        if imports
            .any(|(import, target)| target == ImportTarget::BuiltIn && import.prefix.is_none())
        {
            found.push((ImportTarget::BuiltIn, name));
        }
        found
    }

    /// The files whose definitions are in the root namespace of `unit`.
    fn members(&self, unit: usize) -> impl Iterator<Item = &Unit> {
        let units = self.graph().units.iter().zip(self.reach(unit));
        units.filter(|(_, reached)| **reached).map(|(unit, _)| unit)
    }

    /// The files that may have a function or a repository of this name, whoever sees them.
    pub fn declaring_units(&self, name: &str) -> impl Iterator<Item = (usize, &Unit)> {
        let imported = self.names.scopes.declaring.get(name).into_iter().flatten();
        [&0].into_iter().chain(imported).map(|&index| (index, &self.graph().units[index]))
    }

    /// Those that may define what is called `name` at `place`, and its name in each.
    pub fn defining_units<'n>(&self, place: Span, name: &'n str) -> Vec<(&Unit, &'n str)> {
        let unit = self.graph().index_of(place.file).unwrap_or_default();
        let roots =
            self.namespaces(unit, name).into_iter().filter_map(|(target, rest)| match target {
                ImportTarget::Unit(root) => Some((root, rest)),
                _ => None,
            });
        let members = roots.flat_map(|(root, rest)| {
            let reached = self.declaring_units(rest).filter(move |(it, _)| self.reach(root)[*it]);
            reached.map(move |(_, unit)| (unit, rest))
        });
        members.collect()
    }

    /// The definitions of a function, which is named without its `$`.
    pub fn functions(&self, place: Span, name: &str) -> Vec<&FunctionDefinition> {
        let defining_units = self.defining_units(place, name).into_iter();
        defining_units
            .flat_map(|(unit, rest)| {
                unit.template.functions.iter().filter(move |it| it.name.as_str() == rest)
            })
            .collect()
    }

    /// Each file that is visible at `place`, with the prefixes of its names.
    pub fn visible_units(&self, place: Span) -> Vec<(String, &Unit)> {
        let mut roots =
            vec![(String::new(), self.graph().index_of(place.file).unwrap_or_default())];
        let mut next = 0;
        while let Some((outer, unit)) = roots.get(next).cloned() {
            for (prefix, target) in self.prefixes(unit) {
                if let (ImportTarget::Unit(root), true) = (target, roots.len() < MAX_NAMESPACES) {
                    roots.push((format!("{outer}{prefix}:"), root));
                }
            }
            next += 1;
        }
        roots
            .iter()
            .flat_map(|(prefix, root)| self.members(*root).map(|unit| (prefix.clone(), unit)))
            .collect()
    }

    pub(super) fn imported_names(&self, unit: usize, kind: TypeKind) -> Vec<String> {
        let primitives =
            PRIMITIVES.iter().filter(|row| kind == TypeKind::Data && row.0.exists(true));
        let mut names: Vec<_> = primitives.map(|row| row.1.to_owned()).collect();
        for (prefix, unit) in self.visible_units(self.graph().units[unit].source.span(0..0)) {
            let own = unit.template.types.iter().filter(|it| it.kind == kind);
            names.extend(own.map(|it| format!("{prefix}{}", it.name.as_str())));
        }
        names.lean_sort();
        names
    }

    /// The types of this name, in any file.
    pub fn all_named(&self, kind: TypeKind, name: &str) -> impl Iterator<Item = TypeId> {
        self.definitions_of(kind, name).into_iter().flatten().map(|(id, _)| *id)
    }

    /// For each file, whether a name that `own` defines clashes with the same name there. Of two
    /// files in one namespace, it holds for just one: the importer, or else the one that is imported
    /// last. With it comes how many imported files had to be looked through.
    pub fn clashing_units(&self, own: usize) -> (Vec<bool>, usize) {
        let units = &self.graph().units;
        let (mut together, mut searched) = (vec![false; units.len()], 0);
        let mut join = |root: usize| {
            // All that a file among them imports is among them too.
            if !together[root] {
                together.iter_mut().zip(self.reach(root)).for_each(|(it, new)| *it |= new);
                searched += units.len();
            }
        };
        let importers = (0..units.len()).filter(|&it| units[it].targets.len() > 1);
        importers.filter(|&root| self.reach(root)[own]).for_each(&mut join);
        let prefixed = || {
            self.prefixes(0).filter_map(|(prefix, target)| match target {
                ImportTarget::Unit(root) => Some((prefix, root)),
                _ => None,
            })
        };
        let own_prefixes: FxHashSet<_> =
            prefixed().filter(|(_, root)| self.reach(*root)[own]).map(|it| it.0).collect();
        prefixed().filter(|(prefix, _)| own_prefixes.contains(prefix)).for_each(|it| join(it.1));
        let clashes = |other: usize| match (self.reach(own)[other], self.reach(other)[own]) {
            (true, true) => own < other,
            (true, false) => true,
            (false, true) => false,
            (false, false) => own > other && together[other],
        };
        ((0..units.len()).map(clashes).collect(), searched + units.len())
    }
}

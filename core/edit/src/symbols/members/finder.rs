//! Notes the definitions and uses of members, and joins those that refine each other.

use std::ops::Range;

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::source::Span;
use toscope_base::{ItemKind, ItemPath};
use toscope_model::topology::{Entity, Scope, Topology};
use toscope_model::types::{Members, Property, Schema, Types};
use toscope_model::value::EvalBudget;
use toscope_yaml::Name;

use crate::symbols::table::{Definition, Occurrence, SymbolId, Symbols, Usage};

/// The properties and the attributes of something.
pub(super) type Values<'v> = [&'v Members<Property>; 2];

/// Each other file of this folder gives it the methods for one part of a file.
pub(super) struct Finder<'a> {
    pub types: &'a Types,
    pub budget: &'a EvalBudget,
    pub topologies: &'a [Topology],
    /// The one that is being read. For the calls in types, the entry file's.
    pub topology: &'a Topology,
    /// Those of the workflow that is being read.
    pub workflow_inputs: Members<Property>,
    /// What `$value` means, inside a validation clause.
    pub schema_of_value: Schema,
    /// The keys of the calls whose arguments are accounted for.
    pub followed: FxHashSet<Span>,
    names: &'a [&'a str],
    definitions: Vec<Definition>,
    by_place: FxHashMap<Span, usize>,
    /// A definition, and one that it refines.
    refinements: Vec<(Span, Span)>,
    /// Each with the place of the definition that it means.
    uses: Vec<(Name, Range<usize>, Usage, Span)>,
    /// Names that may mean any member of their name, or the one that is defined at a place.
    doubts: Vec<(Name, Option<Span>)>,
}

impl<'a> Finder<'a> {
    pub fn new(
        types: &'a Types,
        budget: &'a EvalBudget,
        topologies: &'a [Topology],
        names: &'a [&'a str],
    ) -> Self {
        Self {
            types,
            budget,
            topologies,
            topology: &topologies[0],
            workflow_inputs: Members::default(),
            schema_of_value: Schema::default(),
            followed: FxHashSet::default(),
            names,
            definitions: Vec::new(),
            by_place: FxHashMap::default(),
            refinements: Vec::new(),
            uses: Vec::new(),
            doubts: Vec::new(),
        }
    }

    pub fn is_sought(&self, name: &str) -> bool {
        self.names.contains(&name)
    }

    pub fn scope(&self, this: Option<Entity<'a>>) -> Scope<'a> {
        Scope { types: self.types, topology: Some(self.topology), this }
    }

    /// Defines a member of `owner`, which is one with each of `refined`.
    pub fn define(
        &mut self,
        owner: &ItemPath,
        kind: ItemKind,
        name: &Name,
        refined: &[Option<&Name>],
    ) {
        if !self.is_sought(name) {
            return;
        }
        self.by_place.entry(name.span()).or_insert(self.definitions.len());
        let is_in_type = matches!(owner.top_level(), Some((ItemKind::Type(_), _)));
        let overrides = !is_in_type && refined.iter().any(Option::is_some);
        let owner = Some(owner.clone());
        self.definitions.push(Definition { kind, name: name.clone(), owner, ty: None });
        self.refinements.extend(refined.iter().flatten().map(|it| (name.span(), it.span())));
        let usage = if overrides { Usage::Override } else { Usage::Definition };
        self.uses.push((name.clone(), 0..name.len(), usage, name.span()));
    }

    /// Notes `name` as a use of the member that has `definition`, or else as one that may be of any.
    pub fn refer(&mut self, name: &Name, definition: Option<&Name>) {
        match definition {
            Some(definition) => self.refer_within(name, 0..name.len(), definition),
            None => self.doubt(name, None),
        }
    }

    pub fn refer_within(&mut self, name: &Name, part: Range<usize>, definition: &Name) {
        if self.is_sought(definition) && name[part.clone()] == *definition.as_str() {
            self.uses.push((name.clone(), part, Usage::OfMember, definition.span()));
        }
    }

    /// Notes a name that stays as it is, although it may have to be that of a member.
    pub fn doubt(&mut self, name: &Name, definition: Option<&Name>) {
        if self.is_sought(name) {
            self.doubts.push((name.clone(), definition.map(Name::span)));
        }
    }

    pub fn finish(self) -> Symbols {
        let Self { types, definitions, by_place, refinements, uses, doubts, .. } = self;
        let index = |place: &Span| by_place.get(place).copied();
        let mut families = UnionFind::<usize>::new(definitions.len());
        for (own, refined) in refinements.iter().filter_map(|(a, b)| index(a).zip(index(b))) {
            families.union(own, refined);
        }
        // A family goes by its definition that is built in, or else that refines no other.
        let refining: FxHashSet<_> = refinements.iter().map(|it| it.0).collect();
        let rank = |at: usize| {
            let place = definitions[at].name.span();
            let is_own = types.graph().unit(place.file).is_some_and(|it| !it.is_from_profile());
            (is_own, refining.contains(&place), at)
        };
        let mut heads = FxHashMap::default();
        for &at in by_place.values() {
            let head = heads.entry(families.find(at)).or_insert(at);
            *head = std::cmp::min_by_key(*head, at, |&it| rank(it));
        }
        let symbol = |place: &Span| Some(SymbolId(heads[&families.find(index(place)?)]));
        let occurrences: Vec<_> = (uses.into_iter())
            .filter_map(|(name, part, usage, place)| {
                Some(Occurrence { symbol: symbol(&place)?, name, part, usage })
            })
            .collect();
        let mut indirect_uses = Vec::new();
        let mut doubted = FxHashSet::default();
        for (name, place) in doubts {
            match place {
                Some(place) => indirect_uses.extend(symbol(&place).map(|it| (it, name.span()))),
                None if doubted.insert(name.clone()) => {
                    let namesakes = heads.values().filter(|&&it| definitions[it].name == name);
                    indirect_uses.extend(namesakes.map(|&it| (SymbolId(it), name.span())));
                }
                None => {}
            }
        }
        Symbols { definitions, occurrences, indirect_uses }
    }
}

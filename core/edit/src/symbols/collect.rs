//! Gathers the symbols file by file, and keeps the tables that names are looked up in.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::source::Span;
use toscope_base::{ItemKind, ItemPath};
use toscope_model::types::Types;
use toscope_yaml::{Name, Node};

use super::cloudify::Namespaces;
use super::table::{Definition, Occurrence, SymbolId, Symbols, Usage};

impl Symbols {
    pub fn new(types: &Types) -> Self {
        let mut collector = Collector {
            types,
            symbols: Symbols {
                definitions: Vec::new(),
                occurrences: Vec::new(),
                indirect_uses: Vec::new(),
            },
            by_place: FxHashMap::default(),
            by_name: FxHashMap::default(),
            namespaces: Namespaces::of(types.graph()),
            topology_unit: 0,
            workflow: None,
            not_types: FxHashSet::default(),
            capability_names: FxHashSet::default(),
            interface_names: FxHashSet::default(),
        };
        collector.define_types();
        collector.define_blueprint();
        for (index, unit) in types.graph().units.iter().enumerate() {
            // The calls in a file of types are about the topology that imports it.
            let own = if unit.template.topology.is_some() { index } else { 0 };
            let shared = collector.namespaces.scope_of(index);
            collector.topology_unit = shared.unwrap_or(own);
            if let Some(topology) = &unit.template.topology {
                match shared {
                    Some(_) => collector.extended_nodes(topology),
                    None => collector.define_parts(topology),
                }
                collector.topology(unit, topology);
                collector.scaling(unit, topology);
            }
            if !unit.is_built_in() {
                collector.calls_in_file(unit);
            }
            collector.type_uses(unit);
        }
        collector.symbols
    }
}

pub(super) struct Collector<'a> {
    pub types: &'a Types,
    pub symbols: Symbols,
    /// Definitions that aliases repeat are one, since they have one text.
    by_place: FxHashMap<(ItemKind, Span), SymbolId>,
    /// By the unit and the workflow or aspect that they belong to.
    by_name: FxHashMap<(usize, Option<Name>, ItemKind, Name), SymbolId>,
    pub namespaces: Namespaces<'a>,
    /// The unit whose topology is meant.
    pub topology_unit: usize,
    /// The workflow that is being read.
    pub workflow: Option<Name>,
    /// Names that could be those of types, and have turned out to be something else.
    pub not_types: FxHashSet<Span>,
    /// What any type calls its capabilities, and its interfaces that have a `type`.
    pub capability_names: FxHashSet<&'a str>,
    pub interface_names: FxHashSet<&'a str>,
}

impl Collector<'_> {
    pub fn symbol_of(&mut self, definition: Definition) -> SymbolId {
        let definitions = &mut self.symbols.definitions;
        *self.by_place.entry((definition.kind, definition.name.span())).or_insert_with(|| {
            definitions.push(definition);
            SymbolId(definitions.len() - 1)
        })
    }

    /// Defines a part of the topology, or of the workflow that is being read.
    pub fn define(&mut self, kind: ItemKind, name: &Name) {
        self.define_in(self.workflow.clone(), kind, name);
    }

    pub fn define_in(&mut self, owner: Option<Name>, kind: ItemKind, name: &Name) {
        let key = (self.topology_unit, owner.clone(), kind, name.clone());
        let of = if kind == ItemKind::Delta { ItemKind::Aspect } else { ItemKind::Workflow };
        let owner = owner.map(|owner| ItemPath::named(of, &owner));
        let id = self.symbol_of(Definition { kind, name: name.clone(), owner, ty: None });
        self.by_name.entry(key).or_insert(id);
        self.note(id, name, Usage::Definition);
    }

    pub fn lookup(&self, owner: Option<&Name>, kind: ItemKind, name: &Name) -> Option<SymbolId> {
        let find = |scope, name| self.by_name.get(&(scope, owner.cloned(), kind, name)).copied();
        find(self.topology_unit, name.clone()).or_else(|| {
            let first = self.namespaces.enter(self.topology_unit, name);
            std::iter::successors(first, |&(scope, rest)| self.namespaces.enter(scope, rest))
                .find_map(|(scope, rest)| find(scope, Name::of(&Node::string(name.span(), rest))?))
        })
    }

    /// Notes `name` as a use of the first of `kinds` that has it. A workflow's own names hide
    /// the topology's.
    pub fn refer(&mut self, kinds: &[ItemKind], name: &Name, usage: Usage) {
        let found = kinds.iter().find_map(|&kind| {
            let own = self.lookup(self.workflow.as_ref(), kind, name);
            own.or_else(|| self.lookup(None, kind, name))
        });
        if let Some(id) = found {
            self.not_types.insert(name.span());
            // What stands before the name is a namespace.
            let start = name.len().saturating_sub(self.symbols.definition(id).name.len());
            let (name, part) = (name.clone(), start..name.len());
            self.symbols.occurrences.push(Occurrence { symbol: id, name, part, usage });
        }
    }

    /// The first step of a path, which is a name unless it is a keyword.
    pub fn path_start(&mut self, start: &Node, usage: Usage) {
        use ItemKind::{Group, Node, Policy, RelationshipTemplate};
        let only_self = self.types.graph().dialect_at(start).has_expressions();
        let is_keyword = |name: &Name| match name.as_str() {
            "SOURCE" | "TARGET" | "HOST" => !only_self,
            word => word == "SELF",
        };
        if let Some(name) = Name::of(start).filter(|name| !is_keyword(name)) {
            self.refer(&[Node, RelationshipTemplate, Group, Policy], &name, usage);
        }
    }

    pub fn note(&mut self, symbol: SymbolId, name: &Name, usage: Usage) {
        let occurrence = Occurrence { symbol, name: name.clone(), part: 0..name.len(), usage };
        self.symbols.occurrences.push(occurrence);
    }
}

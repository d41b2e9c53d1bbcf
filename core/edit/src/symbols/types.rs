//! The definitions of types, and their uses under any prefix.

use toscope_base::{ItemKind, TypeKind};
use toscope_model::types::TypeId;
use toscope_model::workspace::Unit;
use toscope_syntax::grammar::TypeReference;
use toscope_yaml::{Name, Node};

use super::collect::Collector;
use super::table::{Definition, Occurrence, SymbolId, Usage};

impl Collector<'_> {
    pub fn define_types(&mut self) {
        let types = self.types;
        for (id, definition) in types.defined() {
            if let Some(symbol) = self.type_symbol(id) {
                self.note(symbol, &definition.name, Usage::Definition);
            }
        }
        for definition in types.graph().units.iter().flat_map(|unit| &unit.template.types) {
            self.capability_names.extend(definition.capabilities.iter().map(|it| it.name.as_str()));
            let typed = definition.interfaces.iter().filter(|it| it.type_name.is_some());
            self.interface_names.extend(typed.map(|it| it.name.as_str()));
        }
    }

    /// Comes after the file's topology, which claims the names of its templates.
    pub fn type_uses(&mut self, unit: &Unit) {
        // A name that may be of several kinds is listed once for each, the usual one first.
        let mut settled = None;
        for TypeReference { name, kind, certain, .. } in &unit.template.references {
            let is_interface =
                *kind == TypeKind::Interface && self.interface_names.contains(name.as_str());
            let is_other = is_interface || self.not_types.contains(&name.span());
            let is_settled =
                settled.is_some_and(|(span, as_kind)| span == name.span() && as_kind != *kind);
            if (*certain || !is_other) && !is_settled && self.type_use(*kind, name) {
                settled = Some((name.span(), *kind));
            }
        }
        for definition in &unit.template.types {
            self.interfaces(&definition.interfaces);
            definition.requirements.iter().for_each(|it| self.interfaces(&it.interfaces));
        }
    }

    /// Gives whether `name` is that of such a type.
    pub fn type_use(&mut self, kind: TypeKind, name: &Name) -> bool {
        self.type_use_within(kind, name, name)
    }

    /// The first `length` bytes of `name` are an interface, which may go by its type.
    pub fn interface_by_type(&mut self, name: &Name, length: usize) {
        if !self.interface_names.contains(&name[..length])
            && let Some(interface) = Name::of(&Node::string(name.span(), &name[..length]))
        {
            self.type_use_within(TypeKind::Interface, &interface, name);
        }
    }

    /// `whole` starts with `name`.
    fn type_use_within(&mut self, kind: TypeKind, name: &Name, whole: &Name) -> bool {
        let Some(symbol) = self.types.lookup(kind, name).and_then(|id| self.type_symbol(id)) else {
            return false;
        };
        let prefix = name.strip_suffix(self.symbols.definition(symbol).name.as_str());
        let part = prefix.map_or(0, str::len)..name.len();
        let occurrence = Occurrence { symbol, name: whole.clone(), part, usage: Usage::Type };
        self.symbols.occurrences.push(occurrence);
        true
    }

    /// `None` for a primitive.
    fn type_symbol(&mut self, id: TypeId) -> Option<SymbolId> {
        let first = self.types.first_of_same_name(id).unwrap_or(id);
        let definition = self.types[first].definition.as_ref()?;
        Some(self.symbol_of(Definition {
            kind: ItemKind::Type(definition.kind),
            name: definition.name.clone(),
            owner: None,
            ty: Some(first),
        }))
    }
}

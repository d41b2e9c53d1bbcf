//! The primitives and the types of the built-in profiles, which a workspace derives once.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::Report;
use toscope_base::sort::LeanSort;
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{ServiceTemplate, TypeDefinition};

use super::primitive::{PRIMITIVES, Primitive};
use super::scopes::Scopes;
use super::{Type, TypeId, Types};
use crate::workspace::{ImportGraph, UnitOrigin};

/// All that the built-in types follow from.
#[derive(Clone)]
struct Profiles {
    /// The first to claim a name keeps it: the better rank, and within a rank the later file.
    files: Vec<Arc<ServiceTemplate>>,
    has_number: bool,
}

impl Profiles {
    fn of(graph: &ImportGraph) -> Self {
        let ranked = graph.units.iter().rev().filter_map(|unit| match unit.origin {
            UnitOrigin::BuiltIn { rank } => Some((rank, unit.template.clone())),
            _ => None,
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.lean_sort_by_key(|(rank, _)| *rank);
        let mut dialects = graph.units.iter().map(|unit| unit.template.dialect);
        Self {
            files: ranked.into_iter().map(|(_, file)| file).collect(),
            has_number: dialects.any(|it| it.tolerates(Tolerance::NumberType)),
        }
    }
}

impl PartialEq for Profiles {
    fn eq(&self, other: &Self) -> bool {
        self.has_number == other.has_number
            && self.files.iter().map(Arc::as_ptr).eq(other.files.iter().map(Arc::as_ptr))
    }
}

impl Types {
    /// They are shared, unless a file takes the place of one. Then they are its own, and yet to be derived.
    pub(super) fn with_built_in(graph: Arc<ImportGraph>) -> Self {
        let (profiles, scopes) = (Profiles::of(&graph), Arc::new(Scopes::of(&graph.units)));
        let named = || {
            let mut types = Types::on(Vec::new(), Arc::default(), scopes.clone(), graph.clone());
            types.add_primitives(profiles.has_number);
            profiles.files.iter().flat_map(|it| &it.types).for_each(|it| types.add_built_in(it));
            types
        };
        let (layer, names) = &*graph.from_profiles.get(profiles.clone(), || {
            let mut types = named();
            types.derive_own(&mut Report::default());
            (Arc::new(types.own), types.names.built_in)
        });
        let files = graph.units.iter().filter(|unit| !unit.is_built_in());
        let is_replaced = files.flat_map(|unit| &unit.template.types).any(|it| {
            it.name.starts_with("tosca.") && names[it.kind as usize].contains_key(it.name.as_str())
        });
        if is_replaced {
            return named();
        }
        Types::on(vec![layer.clone()], names.clone(), scopes, graph)
    }

    fn add_primitives(&mut self, has_number: bool) {
        // `TypeId::UNKNOWN` comes first.
        self.push(Type::default());
        for (primitive, name, _) in PRIMITIVES {
            let id = self.push(Type { primitive: Some(primitive), built_in: true, ..Type::root() });
            let data = &mut Arc::make_mut(&mut self.names.built_in)[TypeKind::Data as usize];
            if primitive.exists(false) {
                data.insert(name.into(), id);
            }
            if primitive == Primitive::Float && has_number {
                data.insert("number".into(), id);
            }
        }
    }

    fn add_built_in(&mut self, definition: &Arc<TypeDefinition>) {
        let names = || [definition.name.as_str()].into_iter().chain(definition.other_names());
        let table = &self.names.built_in[definition.kind as usize];
        // Versions of one type may differ in their full name, and then share another.
        let taken = names()
            .filter(|name| name.starts_with("tosca."))
            .find_map(|name| table.get(name).copied());
        let id = taken.filter(|&id| {
            self[id].name() == definition.name.as_str() || self.is_other_version(id, definition)
        });
        let id = id.unwrap_or_else(|| {
            self.push(Type {
                definition: Some(definition.clone()),
                built_in: true,
                ..Type::default()
            })
        });
        for name in names() {
            Arc::make_mut(&mut self.names.built_in)[definition.kind as usize]
                .entry(name.into())
                .or_insert(id);
        }
    }

    fn is_other_version(&self, id: TypeId, definition: &TypeDefinition) -> bool {
        super::short_name(self[id].name()) == super::short_name(&definition.name)
    }
}

//! The table of all types, and what can be asked of their hierarchy.

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use toscope_base::TypeKind;
use toscope_syntax::grammar::{Constraint, TypeDefinition};
use toscope_yaml::Name;

use super::gaps::Gaps;
use super::{Primitive, Schema, Type, TypeId};
use crate::workspace::ImportGraph;

/// Every type that an analysis can see.
pub struct Types {
    pub(super) all: Vec<Type>,
    pub(super) names: Names,
}

/// The indices by which names are looked up.
pub(super) struct Names {
    pub graph: Arc<ImportGraph>,
    /// By kind, under all their names. A file that defines one again takes its place here.
    pub built_in: [FxHashMap<Box<str>, TypeId>; 8],
    /// By kind, each with the unit that defines it.
    pub defined: [FxHashMap<Name, Vec<(TypeId, usize)>>; 8],
    /// For each unit, which units its imports without a prefix lead to.
    pub reach: Vec<OnceLock<Vec<bool>>>,
    pub has_prefixes: bool,
    pub gaps: Gaps,
}

impl Types {
    /// `id` itself, then its parent, and so on.
    pub fn ancestors(&self, id: TypeId) -> impl Iterator<Item = TypeId> + Clone {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// Whether `id` is known to be `ancestor` or to derive from it.
    pub fn derives(&self, id: TypeId, ancestor: TypeId) -> bool {
        ancestor != TypeId::UNKNOWN
            && self.ancestors(id).any(|id| self.original(id) == self.original(ancestor))
    }

    /// The one that stands for all copies of a definition.
    pub(crate) fn original(&self, id: TypeId) -> TypeId {
        self[id].original.unwrap_or(id)
    }

    /// False only when `id` is known not to be `ancestor` and not to derive from it.
    pub fn may_derive(&self, id: TypeId, ancestor: TypeId) -> bool {
        ancestor == TypeId::UNKNOWN
            || self.derives(id, ancestor)
            || self.ancestors(id).any(|id| id == TypeId::UNKNOWN)
    }

    /// Whether `id` may be among `allowed`, where `None` or an empty list allows all.
    pub fn may_be_among(&self, id: TypeId, allowed: Option<&[TypeId]>) -> bool {
        allowed.is_none_or(|all| all.is_empty() || all.iter().any(|&it| self.may_derive(id, it)))
    }

    /// Whether `id` is or derives from the built-in type of this name.
    pub fn is_a(&self, id: TypeId, kind: TypeKind, name: &str) -> bool {
        self.built_in(kind, name).is_some_and(|ancestor| self.derives(id, ancestor))
    }

    /// The entry schema of values of `schema`: its own, or else its data type's.
    pub fn entry_schema<'a>(&'a self, schema: &'a Schema) -> Option<&'a Schema> {
        schema.entry.as_deref().or_else(|| self[schema.ty?].schema.entry.as_deref())
    }

    /// The schema of the field or the entry that has this key or index.
    pub fn part_schema<'a>(&'a self, schema: &'a Schema, key: &str) -> Option<&'a Schema> {
        let field = schema.ty.and_then(|ty| self[ty].properties.get(key));
        field.map(|it| &it.schema).or_else(|| self.entry_schema(schema))
    }

    pub fn key_schema<'a>(&'a self, schema: &'a Schema) -> Option<&'a Schema> {
        schema.key.as_deref().or_else(|| self[schema.ty?].schema.key.as_deref())
    }

    /// All that values of `schema` must meet.
    pub fn constraints<'a>(&'a self, schema: &'a Schema) -> impl Iterator<Item = &'a Constraint> {
        let of_types = schema.ty.into_iter().flat_map(|ty| self.ancestors(ty));
        schema
            .stated_constraints()
            .chain(of_types.flat_map(|ty| self[ty].schema.stated_constraints()))
    }

    pub fn primitive(&self, schema: &Schema) -> Option<Primitive> {
        self[schema.ty?].primitive
    }

    /// Each with its definition, those of the built-in profiles left out.
    pub fn defined(&self) -> impl Iterator<Item = (TypeId, &Arc<TypeDefinition>)> {
        let all = self.all.iter().enumerate().filter(|(_, ty)| !ty.built_in);
        all.filter_map(|(index, ty)| Some((TypeId(index as u32), ty.definition.as_ref()?)))
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.all[id.0 as usize]
    }
}

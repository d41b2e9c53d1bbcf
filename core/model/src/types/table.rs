//! The table of all types, and what can be asked of their hierarchy.

use std::ops::Index;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use toscope_base::TypeKind;
use toscope_syntax::grammar::{Constraint, TypeDefinition};
use toscope_yaml::Name;

use super::gaps::Gaps;
use super::open_questions::OpenQuestions;
use super::scopes::Scopes;
use super::{Primitive, Schema, Type, TypeId};
use crate::workspace::{ImportGraph, Importer, Unit};

/// Every type that an analysis can see.
///
/// They lie in up to three layers: the built-in ones, the imported ones and the entry file's. A layer
/// is shared with other analyses wherever those above it cannot change its meaning.
pub struct Types {
    /// The lowest first.
    pub(super) shared: Vec<Arc<Layer>>,
    pub(super) own: Layer,
    pub(super) names: Names,
    /// What it has been laid over, if only the entry file's types are its own.
    pub(super) imported: Option<Arc<ImportedTypes>>,
    /// Only while the types of imports are derived and checked without an entry file.
    pub(super) open: Option<Mutex<OpenQuestions>>,
}

/// The types of all files but the entry file, to lay many entry files over.
pub struct ImportedTypes {
    pub(super) layers: Vec<Arc<Layer>>,
    pub(super) built_in: Arc<BuiltInNames>,
    pub(super) scopes: Arc<Scopes>,
    pub(super) importer: Importer,
    pub(super) open: OpenQuestions,
}

/// Types with consecutive ids. No name is defined in two layers.
#[derive(Default)]
pub(super) struct Layer {
    pub first: usize,
    pub all: Vec<Type>,
    /// By kind, each with the unit that defines it.
    pub defined: [FxHashMap<Name, Vec<(TypeId, usize)>>; 8],
}

/// By kind, under all their names. A file that defines one again takes its place here.
pub(super) type BuiltInNames = [FxHashMap<Box<str>, TypeId>; 8];

/// The indices by which names are looked up.
pub(super) struct Names {
    pub graph: Arc<ImportGraph>,
    pub built_in: Arc<BuiltInNames>,
    pub scopes: Arc<Scopes>,
    pub gaps: Gaps,
}

impl Layer {
    fn definitions(&self) -> impl Iterator<Item = (TypeId, &Arc<TypeDefinition>)> {
        let all = (self.first..).zip(&self.all).filter(|(_, ty)| !ty.built_in);
        all.filter_map(|(index, ty)| Some((TypeId(index as u32), ty.definition.as_ref()?)))
    }
}

impl Types {
    /// With no types of its own yet.
    pub(super) fn on(
        shared: Vec<Arc<Layer>>,
        built_in: Arc<BuiltInNames>,
        scopes: Arc<Scopes>,
        graph: Arc<ImportGraph>,
    ) -> Self {
        let first = shared.last().map_or(0, |layer| layer.first + layer.all.len());
        let gaps = Gaps::of([graph.entry()]).followed_by(&scopes.gaps);
        let (own, names) =
            (Layer { first, ..Layer::default() }, Names { graph, built_in, scopes, gaps });
        Self { shared, own, names, imported: None, open: None }
    }

    /// The highest first.
    pub(super) fn layers(&self) -> impl Iterator<Item = &Layer> {
        [&self.own].into_iter().chain(self.shared.iter().rev().map(|layer| &**layer))
    }

    /// How many types there are.
    pub(super) fn count(&self) -> usize {
        self.own.first + self.own.all.len()
    }

    pub(super) fn push(&mut self, ty: Type) -> TypeId {
        self.own.all.push(ty);
        TypeId(self.count() as u32 - 1)
    }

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
        self.layers().flat_map(Layer::definitions)
    }

    /// Whether it is built in, in the place of a type that an imported file would have.
    pub fn is_stand_in(&self, id: TypeId) -> bool {
        let file = self[id].definition.as_ref().map(|it| it.name.span().file);
        file.is_some_and(|file| self.graph().stand_in_of(file).is_some())
    }

    /// Whether it has been laid over [`ImportedTypes`].
    pub fn shares_imports(&self) -> bool {
        self.imported.is_some()
    }

    /// Those of [`defined`](Self::defined) that it does not share.
    pub fn own_definitions(&self) -> impl Iterator<Item = (TypeId, &Arc<TypeDefinition>)> {
        self.own.definitions()
    }

    /// The files that those are in.
    pub fn own_units(&self) -> impl Iterator<Item = &Unit> {
        let units = &self.names.graph.units;
        units.iter().take(if self.shares_imports() { 1 } else { units.len() })
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        let (index, mut layer, mut below) = (id.0 as usize, &self.own, self.shared.len());
        while index < layer.first {
            below -= 1;
            layer = &self.shared[below];
        }
        &layer.all[index - layer.first]
    }
}

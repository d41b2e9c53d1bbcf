//! What stands at a path, and what the types say of it.

use std::sync::Arc;

use toscope_base::source::Span;
use toscope_base::{Segment, TypeKind};
use toscope_model::topology::Entity;
use toscope_model::types::{Members, Primitive, Property, Schema, TypeId, Types};
use toscope_yaml::Node;
use toscope_yaml::patch::Path;

use super::route::YamlCursor;

#[derive(Clone)]
pub struct FoundValue<'a> {
    pub value_kind: ValueKind,
    pub schema: Schema,
    pub property: Option<Arc<Property>>,
    /// The type that `property` is a member of.
    pub owner: TypeId,
    /// The members that the value may have, if it is a record.
    pub members: Members<Property>,
    /// As the template gives it, perhaps through `copy` or a relationship template.
    pub value: Option<Node>,
    /// What holds while the template gives nothing.
    pub preset: Option<Node>,
    pub key: Option<Span>,
    /// What `SELF` means there.
    pub this: Option<Entity<'a>>,
}

/// How the text at a place is read.
#[derive(Clone, Copy, PartialEq)]
pub enum ValueKind {
    /// Any part of it may be a function call.
    Data,
    /// Data in which no call belongs.
    Constant,
    /// Grammar, or words for people: a `$` in it is no call.
    Verbatim,
    /// A clause, which is edited as a whole.
    Clause,
    TypeName(TypeKind),
}

impl<'a> FoundValue<'a> {
    pub(super) fn new(types: &Types, value_kind: ValueKind, schema: Schema) -> Self {
        let members = schema.ty.map(|ty| types[ty].properties.clone()).unwrap_or_default();
        let (property, value, preset, key, this) = (None, None, None, None, None);
        Self {
            value_kind,
            schema,
            property,
            owner: TypeId::UNKNOWN,
            members,
            value,
            preset,
            key,
            this,
        }
    }

    pub fn of_property(
        types: &Types,
        value_kind: ValueKind,
        owner: TypeId,
        property: Option<&Arc<Property>>,
    ) -> Self {
        let schema = property.map(|it| it.schema.clone()).unwrap_or_default();
        let preset = property.and_then(|it| it.preset.clone());
        Self { property: property.cloned(), owner, preset, ..Self::new(types, value_kind, schema) }
    }

    /// As a map that may have other keys than its members.
    pub(super) fn of_maps(self) -> Self {
        Self { schema: Primitive::Map.schema(), ..self }
    }

    /// Before 2.0, null stands for no value.
    pub fn given(&self) -> Option<&Node> {
        self.value.as_ref().filter(|value| !value.is_null())
    }

    /// The value, or else the default in its place.
    pub fn effective(&self) -> Option<&Node> {
        self.given().or(self.preset.as_ref())
    }

    pub fn child(&self, types: &Types, key: &Segment) -> Self {
        let member = key.name().and_then(|name| self.members.get(name));
        let owner = self.schema.ty.unwrap_or(TypeId::UNKNOWN);
        let defined = match (member, types.entry_schema(&self.schema)) {
            (None, Some(entry)) => Self::new(types, self.value_kind, entry.clone()),
            _ => Self::of_property(types, self.value_kind, owner, member),
        };
        let inside = |node: &Node| YamlCursor::new(Path::default(), Some(node)).step(key);
        let (value, key) = self.given().map(inside).map_or((None, None), |it| (it.node, it.key));
        let outer = self.preset.as_ref().filter(|_| self.given().is_none());
        let preset = outer.and_then(|outer| inside(outer).node).or(defined.preset.clone());
        Self { value, key, preset, this: self.this, ..defined }
    }
}

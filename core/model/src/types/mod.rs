//! Names to types, with inheritance and refinement worked out once.

mod derive;
mod members;
mod names;
mod namespace;
mod patched;
mod primitive;
mod refine;
mod scale;

use std::ops::Index;
use std::sync::Arc;

use members::Member;
pub use members::Members;
pub use primitive::{Primitive, Quantity};
pub use scale::Scale;

use toscope_base::TypeKind;
use toscope_syntax::grammar::ArtifactDefinition;
use toscope_syntax::grammar::Constraint;
use toscope_syntax::grammar::Occurrences;
use toscope_syntax::grammar::PropertyDefinition;
use toscope_syntax::grammar::RequirementDefinition;
use toscope_syntax::grammar::Restriction;
use toscope_syntax::grammar::TypeDefinition;
use toscope_yaml::Name;
use toscope_yaml::Node;

/// Every type that an analysis can see.
pub struct Types {
    all: Vec<Type>,
    names: names::Names,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

impl TypeId {
    /// Stands for every name that leads nowhere. It is not [complete](Type::complete), which
    /// silences the checks that would need it.
    pub const UNKNOWN: TypeId = TypeId(0);
}

#[derive(Clone, Default)]
pub struct Type {
    /// `None` for a primitive and for the unknown type.
    pub definition: Option<Arc<TypeDefinition>>,
    pub parent: Option<TypeId>,
    /// The first type of its name. Packages often hold copies of one definition, which are
    /// meant as one type.
    original: Option<TypeId>,
    /// It and all its ancestors are known and well formed, so it has no members but these.
    pub complete: bool,
    pub built_in: bool,
    /// The primitive that it is or derives from.
    pub primitive: Option<Primitive>,
    /// A data type's schemas, inherited ones too, and its own constraints alone.
    pub schema: Schema,
    pub properties: Members<Property>,
    pub attributes: Members<Property>,
    pub capabilities: Members<Capability>,
    pub requirements: Members<Requirement>,
    pub interfaces: Members<Interface>,
    pub artifacts: Members<Arc<ArtifactDefinition>>,
    /// An interface type's inputs and operations.
    pub inputs: Members<Property>,
    pub operations: Members<Operation>,
    /// What it may be joined to; `None` allows all.
    pub valid_types: Option<Arc<[TypeId]>>,
    restrictions: [Option<Arc<[TypeId]>>; 3],
    /// A scalar type's units.
    pub scale: Option<Arc<Scale>>,
}

/// What a value must be like.
#[derive(Clone, Default)]
pub struct Schema {
    /// `None` allows any value.
    pub ty: Option<TypeId>,
    pub constraints: Vec<Constraint>,
    pub key: Option<Arc<Schema>>,
    pub entry: Option<Arc<Schema>>,
}

/// A property, an attribute or a parameter, with all its refinements applied.
pub struct Property {
    /// The latest.
    pub definition: Arc<PropertyDefinition>,
    /// The type that first defined it.
    pub owner: Option<TypeId>,
    pub schema: Schema,
    pub description: Option<Name>,
    pub required: bool,
    /// Its default or its fixed value.
    pub preset: Option<Node>,
    pub fixed: bool,
    /// It is an output that is stored in an attribute.
    pub mapped: bool,
}

pub struct Capability {
    pub name: Name,
    pub ty: TypeId,
    pub properties: Members<Property>,
    pub attributes: Members<Property>,
    pub valid_source_types: Option<Arc<[TypeId]>>,
    pub valid_relationship_types: Option<Arc<[TypeId]>>,
    pub occurrences: Option<Occurrences>,
}

pub struct Requirement {
    pub name: Name,
    pub capability: Option<TypeId>,
    /// Where it asks for one capability of its node type, and not for any of a type.
    pub capability_name: Option<Name>,
    pub node: Option<TypeId>,
    pub relationship: Option<TypeId>,
    /// `None` is what the dialect implies.
    pub occurrences: Option<Occurrences>,
    /// Those of its definitions that refine the relationship or have a filter, the oldest first.
    pub refinements: Vec<Arc<RequirementDefinition>>,
}

/// What a relationship has: the members of its type, as its requirement refines them.
#[derive(Clone, Default)]
pub struct RelationshipMembers {
    pub properties: Members<Property>,
    pub attributes: Members<Property>,
    pub interfaces: Members<Interface>,
}

pub struct Interface {
    pub name: Name,
    /// Unknown when no type is named, and then it may have any operation.
    pub ty: TypeId,
    pub inputs: Members<Property>,
    pub operations: Members<Operation>,
}

/// An operation or a notification.
#[derive(Clone, Default)]
pub struct Operation {
    pub notification: bool,
    pub inputs: Members<Property>,
    pub outputs: Members<Property>,
}

impl Types {
    /// `id` itself, then its parent, and so on.
    pub fn ancestors(&self, id: TypeId) -> impl Iterator<Item = TypeId> + Clone {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// Whether `id` is known to be `ancestor` or to derive from it.
    pub fn derives(&self, id: TypeId, ancestor: TypeId) -> bool {
        let original = |id: TypeId| self[id].original.unwrap_or(id);
        ancestor != TypeId::UNKNOWN
            && self.ancestors(id).any(|id| original(id) == original(ancestor))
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

    pub fn key_schema<'a>(&'a self, schema: &'a Schema) -> Option<&'a Schema> {
        schema.key.as_deref().or_else(|| self[schema.ty?].schema.key.as_deref())
    }

    /// All that values of `schema` must meet.
    pub fn constraints<'a>(&'a self, schema: &'a Schema) -> impl Iterator<Item = &'a Constraint> {
        let of_types = schema.ty.into_iter().flat_map(|ty| self.ancestors(ty));
        schema.constraints.iter().chain(of_types.flat_map(|ty| &self[ty].schema.constraints))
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

impl Type {
    /// What a type without a parent inherits: nothing, and that for certain.
    pub fn root() -> Self {
        Type { complete: true, ..Type::default() }
    }

    /// Its full name; empty for the unknown type.
    pub fn name(&self) -> &str {
        match (&self.definition, self.primitive) {
            (Some(definition), _) => &definition.name,
            (None, primitive) => primitive.map_or("", Primitive::name),
        }
    }

    /// `None` allows all.
    pub fn restriction(&self, restriction: Restriction) -> Option<&[TypeId]> {
        self.restrictions[restriction as usize].as_deref()
    }

    /// About how many values it brings to each of its templates.
    pub fn weight(&self) -> usize {
        let all =
            [self.properties.weight(), self.capabilities.weight(), self.requirements.weight()];
        all.into_iter().fold(0, usize::saturating_add)
    }

    pub fn kind(&self) -> TypeKind {
        self.definition.as_ref().map_or(TypeKind::Data, |definition| definition.kind)
    }
}

impl Member for Property {
    fn weight(&self) -> usize {
        1 + self
            .definition
            .value
            .as_ref()
            .or(self.definition.default.as_ref())
            .map_or(0, Node::weight)
    }
}

impl Member for Capability {
    fn weight(&self) -> usize {
        self.properties.weight().saturating_add(1)
    }
}

impl Member for Requirement {}
impl Member for Interface {}
impl Member for Operation {}
impl Member for Arc<ArtifactDefinition> {}

impl Property {
    pub fn name(&self) -> &Name {
        &self.definition.name
    }

    /// Whether a template has to give it a value.
    pub fn needs_value(&self) -> bool {
        self.required && self.preset.is_none()
    }
}

/// The telling end of a type's name: `Compute` for `tosca.nodes.Compute`.
pub fn short_name(name: &str) -> &str {
    let normative = name.strip_prefix("tosca.").and_then(|rest| rest.split_once('.'));
    let last = name.rsplit(['.', ':']).find(|part| !part.is_empty()).unwrap_or(name);
    match normative {
        // `Runtime` and `Database` would not say enough for `Container.Runtime` and `Endpoint.Database`.
        Some((_, rest)) if rest.starts_with("Container.") || rest.starts_with("Endpoint.") => rest,
        // A name may end in a version, as in `acme.Router.1.0`.
        _ if !last.contains(char::is_alphabetic) => name,
        _ => last,
    }
}

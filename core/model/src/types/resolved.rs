//! One type, with all that it inherits.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_syntax::grammar::{ArtifactDefinition, Restriction, TypeDefinition};

use super::{
    Capability, Interface, Members, Operation, Primitive, Property, Requirement, Scale, Schema,
    TypeId,
};

#[derive(Clone, Default)]
pub struct Type {
    /// `None` for a primitive and for the unknown type.
    pub definition: Option<Arc<TypeDefinition>>,
    pub parent: Option<TypeId>,
    /// The first type of its name. Packages often hold copies of one definition, which are
    /// meant as one type.
    pub(super) original: Option<TypeId>,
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
    pub(super) restrictions: [Option<Arc<[TypeId]>>; 3],
    /// A scalar type's units.
    pub scale: Option<Arc<Scale>>,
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

    /// About how many values it adds to each of its templates.
    pub fn weight(&self) -> usize {
        let all =
            [self.properties.weight(), self.capabilities.weight(), self.requirements.weight()];
        all.into_iter().fold(0, usize::saturating_add)
    }

    pub fn kind(&self) -> TypeKind {
        self.definition.as_ref().map_or(TypeKind::Data, |definition| definition.kind)
    }
}

//! What the types make of a definition, with all that it refines.

use std::sync::Arc;

use toscope_base::ItemKind;
use toscope_model::types::{
    Capability, Interface, Members, Operation, Property, Requirement, Schema, TypeId, Types,
};
use toscope_syntax::grammar::ArtifactDefinition;
use toscope_yaml::Name;

#[derive(Clone)]
pub enum Meaning {
    Type(TypeId),
    /// An attribute and an input too.
    Property(Arc<Property>),
    Schema(Arc<Schema>),
    Capability(Arc<Capability>),
    Requirement(Arc<Requirement>),
    Interface(Arc<Interface>),
    Operation(Arc<Operation>),
    Artifact(Arc<ArtifactDefinition>),
}

impl Meaning {
    /// What its values must be like.
    pub fn schema<'a>(&'a self, types: &'a Types) -> Option<&'a Schema> {
        match self {
            Self::Type(ty) => Some(&types[*ty].schema),
            Self::Property(property) => Some(&property.schema),
            Self::Schema(schema) => Some(schema),
            _ => None,
        }
    }

    /// The type that it has under `keyname`.
    pub fn type_under(&self, keyname: &str) -> Option<TypeId> {
        let ty = match (self, keyname) {
            (Self::Property(it), "type") => it.schema.ty,
            (Self::Schema(it), "type") => it.ty,
            (Self::Capability(it), "type") => Some(it.ty),
            (Self::Interface(it), "type") => Some(it.ty),
            (Self::Requirement(it), "capability") => it.capability,
            (Self::Requirement(it), "node") => it.node,
            (Self::Requirement(it), "relationship") => it.relationship,
            (Self::Type(ty), "type") => Some(*ty),
            _ => None,
        };
        ty.filter(|ty| *ty != TypeId::UNKNOWN)
    }

    /// Of its members of this kind.
    pub fn names<'a>(&'a self, types: &'a Types, kind: ItemKind) -> Vec<&'a str> {
        match (self, kind) {
            (Self::Type(ty), ItemKind::Capability) => types[*ty].capabilities.names().collect(),
            (Self::Type(ty), ItemKind::Requirement) => types[*ty].requirements.names().collect(),
            (Self::Type(ty), ItemKind::Interface) => types[*ty].interfaces.names().collect(),
            (Self::Type(ty), ItemKind::Artifact) => types[*ty].artifacts.names().collect(),
            (_, ItemKind::Operation) => {
                self.operations(types).into_iter().flat_map(Members::names).collect()
            }
            _ => self.properties(types, kind).into_iter().flat_map(Members::names).collect(),
        }
    }

    pub(super) fn member(&self, types: &Types, kind: ItemKind, name: &Name) -> Option<Self> {
        Some(match (self, kind) {
            (Self::Type(ty), ItemKind::Capability) => {
                Self::Capability(types[*ty].capabilities.get(name)?.clone())
            }
            (Self::Type(ty), ItemKind::Requirement) => {
                Self::Requirement(types[*ty].requirements.get(name)?.clone())
            }
            (Self::Type(ty), ItemKind::Interface) => {
                let all = &types[*ty].interfaces;
                Self::Interface(all.get(&types.find_interface(all, name)?.name)?.clone())
            }
            (Self::Type(ty), ItemKind::Artifact) => {
                Self::Artifact(Arc::clone(types[*ty].artifacts.get(name)?))
            }
            (_, ItemKind::Operation) => Self::Operation(self.operations(types)?.get(name)?.clone()),
            _ => Self::Property(self.properties(types, kind)?.get(name)?.clone()),
        })
    }

    /// That of the definition under `keyname`, such as `entry_schema`.
    pub(super) fn part(&self, types: &Types, keyname: &str) -> Option<Self> {
        match keyname {
            "entry_schema" => self.schema(types)?.entry.clone().map(Self::Schema),
            "key_schema" => self.schema(types)?.key.clone().map(Self::Schema),
            "implementation" => Some(self.clone()),
            _ => self.type_under(keyname).map(Self::Type),
        }
    }

    /// The type whose members a capability or an interface starts from.
    pub(super) fn base_type(&self) -> Option<Self> {
        match self {
            Self::Capability(it) => Some(Self::Type(it.ty)),
            Self::Interface(it) => Some(Self::Type(it.ty)),
            _ => None,
        }
    }

    fn properties<'a>(&'a self, types: &'a Types, kind: ItemKind) -> Option<&'a Members<Property>> {
        Some(match (self, kind) {
            (Self::Type(ty), ItemKind::Property) => &types[*ty].properties,
            (Self::Type(ty), ItemKind::Attribute) => &types[*ty].attributes,
            (Self::Type(ty), ItemKind::Input) => &types[*ty].inputs,
            (Self::Capability(it), ItemKind::Property) => &it.properties,
            (Self::Capability(it), ItemKind::Attribute) => &it.attributes,
            (Self::Interface(it), ItemKind::Input) => &it.inputs,
            (Self::Operation(it), ItemKind::Input) => &it.inputs,
            _ => return None,
        })
    }

    fn operations<'a>(&'a self, types: &'a Types) -> Option<&'a Members<Operation>> {
        match self {
            Self::Type(ty) => Some(&types[*ty].operations),
            Self::Interface(it) => Some(&it.operations),
            _ => None,
        }
    }
}

//! The eight kinds of type.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_yaml::{Name, Node};

use super::artifact::ArtifactDefinition;
use super::capability::CapabilityDefinition;
use super::interface::InterfaceDefinition;
use super::policy::Trigger;
use super::property::{PropertyDefinition, SchemaDefinition};
use super::requirement::RequirementDefinition;
use super::scalar::ScalarDefinition;
use crate::dialect::Dialect;

/// A type of any kind. What its kind does not have is empty.
#[derive(Clone, Debug)]
pub struct TypeDefinition {
    pub kind: TypeKind,
    pub name: Name,
    /// The value under its name.
    pub body: Node,
    pub derived_from: Option<Name>,
    pub version: Option<Node>,
    pub description: Option<Name>,
    pub properties: Vec<Arc<PropertyDefinition>>,
    pub attributes: Vec<Arc<PropertyDefinition>>,
    pub capabilities: Vec<Arc<CapabilityDefinition>>,
    pub requirements: Vec<Arc<RequirementDefinition>>,
    pub interfaces: Vec<Arc<InterfaceDefinition>>,
    pub artifacts: Vec<Arc<ArtifactDefinition>>,
    /// A data type's constraints and schemas.
    pub schema: SchemaDefinition,
    /// An interface type's inputs and operations.
    pub interface: Option<InterfaceDefinition>,
    /// What it may be joined to: valid source or target types, members or targets.
    pub valid_types: Option<Vec<Name>>,
    /// Its further lists of that kind, by [`Restriction`].
    pub restrictions: [Option<Vec<Name>>; 3],
    /// What a data type says about units, if anything.
    pub scalar: Option<ScalarDefinition>,
    pub triggers: Vec<Trigger>,
    /// Part of it was not understood, so it may have more members than these.
    pub has_errors: bool,
}

/// The lists that 2.0 has beside a type's [`valid_types`](TypeDefinition::valid_types).
#[derive(Clone, Copy)]
pub enum Restriction {
    /// Of a capability type.
    Relationships,
    /// Of a relationship type, as is the next.
    SourceNodes,
    TargetNodes,
}

impl Restriction {
    pub const ALL: [Self; 3] = [Self::Relationships, Self::SourceNodes, Self::TargetNodes];

    pub fn kind(self) -> TypeKind {
        if matches!(self, Self::Relationships) { TypeKind::Relationship } else { TypeKind::Node }
    }

    pub(crate) fn keyname(self) -> &'static str {
        ["valid_relationship_types", "valid_source_node_types", "valid_target_node_types"]
            [self as usize]
    }
}

/// A place where a file names a type.
#[derive(Clone, Debug)]
pub struct TypeReference {
    pub name: Name,
    pub kind: TypeKind,
    /// False where the name may also be that of a template, a member or another kind of type.
    pub certain: bool,
    /// The version of the type that is asked for, where a dialect can say so.
    pub version: Option<Name>,
}

impl TypeDefinition {
    /// The short and older names of a built-in type.
    pub fn other_names(&self) -> impl Iterator<Item = &str> {
        let names = self.body.get("metadata").and_then(|metadata| metadata.get("names")?.text());
        names.unwrap_or_default().split_whitespace()
    }

    /// Of a built-in type: only some tools have it, so a file does well to define it.
    pub fn is_non_normative(&self) -> bool {
        let flag = self.body.get("metadata").and_then(|metadata| metadata.get("normative")?.text());
        flag == Some("false")
    }
}

/// The kinds that the [`valid_types`](TypeDefinition::valid_types) of a `kind` may be, the
/// usual one first.
pub fn valid_kinds(kind: TypeKind, dialect: &Dialect) -> &'static [TypeKind] {
    match kind {
        TypeKind::Relationship if dialect.is_2_0() => &[TypeKind::Capability],
        TypeKind::Group if dialect.is_2_0() => &[TypeKind::Node],
        TypeKind::Capability => &[TypeKind::Node],
        // Many profiles list node types here, though 3.7.10.1 asks for capability types.
        TypeKind::Relationship => &[TypeKind::Capability, TypeKind::Node],
        TypeKind::Group => &[TypeKind::Node, TypeKind::Group, TypeKind::Capability],
        TypeKind::Policy => &[TypeKind::Node, TypeKind::Group],
        _ => &[],
    }
}

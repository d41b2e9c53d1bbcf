//! The eight kinds of type (1.3, section 3.7).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_yaml::{Name, Node};

use super::artifact::ArtifactDefinition;
use super::capability::CapabilityDefinition;
use super::interface::{InterfaceDefinition, InterfaceOwner};
use super::keynames::{Keynames, deprecated_in, draft, habit, habit_before, key, keynames, since};
use super::policy::Trigger;
use super::property::{PropertyDefinition, SchemaDefinition};
use super::reader::{NamedEntry, Reader};
use super::requirement::RequirementDefinition;
use super::scalar::ScalarDefinition;
use crate::dialect::Dialect;
use crate::dialect::StandardVersion::{V1_1, V1_3, V2_0};

/// A type of any kind. What its kind does not have is empty.
#[derive(Debug)]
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
    /// Its further lists of that sort, by [`Restriction`].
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

    fn keyname(self) -> &'static str {
        ["valid_relationship_types", "valid_source_node_types", "valid_target_node_types"]
            [self as usize]
    }
}

/// A place where a file names a type.
#[derive(Debug)]
pub struct TypeReference {
    pub name: Name,
    pub kind: TypeKind,
    /// False where the name may also be that of a template, a member or another kind of type.
    pub certain: bool,
}

impl TypeDefinition {
    /// The short and older names of a built-in type.
    pub fn other_names(&self) -> impl Iterator<Item = &str> {
        let names = self.body.get("metadata").and_then(|metadata| metadata.get("names")?.text());
        names.unwrap_or_default().split_whitespace()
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

pub(super) fn type_keynames(kind: TypeKind) -> &'static Keynames {
    match kind {
        TypeKind::Data => &DATA,
        TypeKind::Artifact => &ARTIFACT,
        TypeKind::Capability => &CAPABILITY,
        TypeKind::Interface => &INTERFACE,
        TypeKind::Relationship => &RELATIONSHIP,
        TypeKind::Node => &NODE,
        TypeKind::Group => &GROUP,
        TypeKind::Policy => &POLICY,
    }
}

/// The keynames of 3.7.1, which every type has, and those of one kind.
macro_rules! type_keynames {
    ($what:literal: $($key:expr),* $(,)?) => {
        keynames($what, &[
            key("derived_from"),
            key("description"),
            $($key,)*
            key("version"),
            habit_before(V1_1, "metadata"),
            draft("abstract"),
            draft("tags"),
        ])
    };
}

const DATA: Keynames = type_keynames!("a data type":
    key("properties"), key("constraints").rewritten(), since(V2_0, "validation"), since(V2_0, "data_type"),
    since(V2_0, "units"), since(V2_0, "canonical_unit"), since(V2_0, "prefixes"), habit_before(V1_3, "entry_schema"), since(V1_3, "key_schema"));
const ARTIFACT: Keynames =
    type_keynames!("an artifact type": key("mime_type"), key("file_ext"), key("properties"));
const CAPABILITY: Keynames = type_keynames!("a capability type":
    key("properties"), key("attributes"), key("valid_source_types").renamed("valid_source_node_types"),
    since(V2_0, "valid_source_node_types"), since(V2_0, "valid_relationship_types"));
const INTERFACE: Keynames = type_keynames!("an interface type":
    key("inputs"), since(V1_3, "operations"), since(V1_3, "notifications"));
const RELATIONSHIP: Keynames = type_keynames!("a relationship type":
    key("properties"), key("attributes"), key("interfaces"), key("valid_target_types").renamed("valid_capability_types"),
    since(V2_0, "valid_capability_types"), since(V2_0, "valid_target_node_types"),
    since(V2_0, "valid_source_node_types"),
    draft("valid_targets"), draft("valid_sources"), draft("artifacts"));
const NODE: Keynames = type_keynames!("a node type":
    key("properties"), key("attributes"), key("requirements"), key("capabilities"),
    key("interfaces"), key("artifacts"));
const GROUP: Keynames = type_keynames!("a group type":
    key("properties"), key("attributes"), key("members"), deprecated_in(V1_3, "interfaces"),
    deprecated_in(V1_3, "requirements"), deprecated_in(V1_3, "capabilities"), habit("targets"));
const POLICY: Keynames = type_keynames!("a policy type":
    key("properties"), key("targets"), habit_before(V1_1, "triggers"));

impl Reader<'_> {
    pub fn type_definition(&mut self, kind: TypeKind, named: NamedEntry) -> TypeDefinition {
        let NamedEntry { name, entry, .. } = named;
        let keynames = type_keynames(kind);
        let (fields, interface) = if kind == TypeKind::Interface {
            let (fields, direct) = self.interface_fields(entry, keynames);
            let body =
                self.interface_body(name.clone(), &fields, &direct, InterfaceOwner::InterfaceType);
            (fields, Some(body))
        } else {
            (self.fields(entry, keynames), None)
        };
        self.text(fields.get("mime_type"));
        self.names(fields.get("file_ext"));
        let lists: &[_] = match kind {
            TypeKind::Capability => &["valid_source_node_types", "valid_source_types"],
            TypeKind::Relationship => {
                &["valid_capability_types", "valid_target_types", "valid_targets"]
            }
            _ => &["members", "targets"],
        };
        let valid_types = lists.iter().find_map(|it| fields.get(it)).map(|it| self.names(Some(it)));
        for name in valid_types.iter().flatten() {
            valid_kinds(kind, self.dialect).iter().for_each(|&kind| self.refer(name, kind, false));
        }
        let restrictions = Restriction::ALL.map(|it| {
            let entry = fields.get(it.keyname()).filter(|_| !lists.contains(&it.keyname()));
            self.type_names(entry, it.kind())
        });
        // 3.7.1.1 derives the roots from these.
        let parent = fields.get("derived_from");
        let parent = parent.filter(|it| {
            self.dialect.is_2_0() || !matches!(it.value.text(), Some("None" | "tosca.entity.Root"))
        });
        let derived_from = self.type_name(parent, kind);
        TypeDefinition {
            kind,
            name,
            body: entry.value.clone(),
            has_errors: fields.has_errors
                || parent.is_some() && derived_from.is_none()
                || !fields.is_map("properties"),
            derived_from,
            version: fields.value("version"),
            description: self.description(&fields),
            properties: self.properties(fields.get("properties")),
            attributes: self.attributes(fields.get("attributes")),
            capabilities: self.capability_definitions(fields.get("capabilities")),
            requirements: self.requirement_definitions(fields.get("requirements")),
            interfaces: self.interfaces(fields.get("interfaces"), InterfaceOwner::Type),
            artifacts: self.artifacts(fields.get("artifacts")),
            schema: self.schema_fields(&fields),
            interface,
            valid_types,
            restrictions,
            scalar: self.scalar_definition(&fields),
            triggers: self.triggers(fields.get("triggers")),
        }
    }
}

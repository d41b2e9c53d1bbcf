//! The eight kinds of type (1.3, section 3.7).

use std::fmt;
use std::sync::Arc;

use super::artifact::ArtifactDefinition;
use super::capability::CapabilityDefinition;
use super::interface::{InterfaceDefinition, Site};
use super::keynames::{Keynames, deprecated_in, draft, habit, habit_before, key, keynames, since};
use super::policy::Trigger;
use super::property::{PropertyDefinition, SchemaDefinition};
use super::reader::{Named, Reader};
use super::requirement::RequirementDefinition;
use super::scalar::ScalarDefinition;
use crate::dialect::Dialect;
use crate::dialect::Level::{V1_1, V1_3, V2_0};
use crate::yaml::{Name, Node};

/// A type of any kind. What its kind does not have is empty.
#[derive(Debug)]
pub(crate) struct TypeDefinition {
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
    pub garbled: bool,
}

/// In an order in which each kind is built only from those before it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum TypeKind {
    Data,
    Artifact,
    Capability,
    Interface,
    Relationship,
    Node,
    Group,
    Policy,
}

/// The lists that 2.0 has beside a type's [`valid_types`](TypeDefinition::valid_types).
#[derive(Clone, Copy)]
pub(crate) enum Restriction {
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
pub(crate) struct TypeReference {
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

impl TypeKind {
    pub(crate) const ALL: [TypeKind; 8] = [
        Self::Data,
        Self::Artifact,
        Self::Capability,
        Self::Interface,
        Self::Relationship,
        Self::Node,
        Self::Group,
        Self::Policy,
    ];

    /// The kinds that its [`valid_types`](TypeDefinition::valid_types) may be, the usual one first.
    pub(crate) fn valid_kinds(self, dialect: &Dialect) -> &'static [TypeKind] {
        match self {
            Self::Relationship if dialect.level >= V2_0 => &[Self::Capability],
            Self::Group if dialect.level >= V2_0 => &[Self::Node],
            Self::Capability => &[Self::Node],
            // Many profiles list node types here, though 3.7.10.1 asks for capability types.
            Self::Relationship => &[Self::Capability, Self::Node],
            Self::Group => &[Self::Node, Self::Group, Self::Capability],
            Self::Policy => &[Self::Node, Self::Group],
            _ => &[],
        }
    }

    /// The keyname under which such types are defined.
    pub(crate) fn section(self) -> &'static str {
        self.row().0
    }

    /// "a node type".
    pub(crate) fn with_article(self) -> &'static str {
        self.row().1.what
    }

    pub(super) fn keynames(self) -> &'static Keynames {
        self.row().1
    }

    fn row(self) -> (&'static str, &'static Keynames) {
        match self {
            Self::Data => ("data_types", &DATA),
            Self::Artifact => ("artifact_types", &ARTIFACT),
            Self::Capability => ("capability_types", &CAPABILITY),
            Self::Interface => ("interface_types", &INTERFACE),
            Self::Relationship => ("relationship_types", &RELATIONSHIP),
            Self::Node => ("node_types", &NODE),
            Self::Group => ("group_types", &GROUP),
            Self::Policy => ("policy_types", &POLICY),
        }
    }
}

/// "node type".
impl fmt::Display for TypeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.with_article().split_once(' ').unwrap_or_default().1)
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
    pub fn type_definition(&mut self, kind: TypeKind, named: Named) -> TypeDefinition {
        let Named { name, entry, .. } = named;
        let keynames = kind.keynames();
        let (fields, interface) = if kind == TypeKind::Interface {
            let (fields, direct) = self.interface_fields(entry, keynames);
            let body = self.interface_body(name.clone(), &fields, &direct, Site::InterfaceType);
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
            kind.valid_kinds(self.dialect).iter().for_each(|&kind| self.refer(name, kind, false));
        }
        let restrictions = Restriction::ALL.map(|it| {
            let entry = fields.get(it.keyname()).filter(|_| !lists.contains(&it.keyname()));
            self.type_names(entry, it.kind())
        });
        // 3.7.1.1 derives the roots from these.
        let parent = fields.get("derived_from");
        let parent = parent.filter(|it| {
            self.dialect.level >= V2_0
                || !matches!(it.value.text(), Some("None" | "tosca.entity.Root"))
        });
        let derived_from = self.type_name(parent, kind);
        TypeDefinition {
            kind,
            name,
            body: entry.value.clone(),
            garbled: fields.garbled
                || parent.is_some() && derived_from.is_none()
                || !fields.is_map("properties"),
            derived_from,
            version: fields.value("version"),
            description: self.description(&fields),
            properties: self.properties(fields.get("properties")),
            attributes: self.attributes(fields.get("attributes")),
            capabilities: self.capability_definitions(fields.get("capabilities")),
            requirements: self.requirement_definitions(fields.get("requirements")),
            interfaces: self.interfaces(fields.get("interfaces"), Site::Type),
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

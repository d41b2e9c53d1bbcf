//! The keynames of the eight kinds of type.

use toscope_base::TypeKind;

use super::docs;
use super::hints::DROPPED;
use crate::keynames::kind::DefinitionKind as Kind;
use crate::keynames::row::Availability::{DeprecatedIn, Nonstandard, NonstandardBefore, Since};
use crate::keynames::row::V2Status::{Absent, Kept, Renamed, Reshaped};
use crate::keynames::row::{ALWAYS, row};
use crate::keynames::shape::{Item, NameKind};
use crate::keynames::shapes::{
    ARTIFACTS, ATTRIBUTE_DEFINITIONS, CONSTRAINTS, EXPRESSION, INPUT_DEFINITIONS, INTERFACES,
    PROPERTY_DEFINITIONS, TEXT, TEXT_MAP, definition, definitions, name, named_list, names,
    type_name, type_names,
};
use crate::keynames::table::{KeynameTable, table};
use crate::standard_version::StandardVersion::{V1_1, V1_3, V2_0};

#[rustfmt::skip]
pub(super) static DATA_TYPE: KeynameTable = table("a data type", &[
    row("derived_from", ALWAYS, Kept, name(NameKind::Parent(TypeKind::Data)), docs::DERIVED_FROM),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("properties", ALWAYS, Kept, PROPERTY_DEFINITIONS, docs::PROPERTIES),
    row("constraints", ALWAYS, Reshaped, CONSTRAINTS, docs::CONSTRAINTS),
    row("validation", Since(V2_0), Kept, EXPRESSION, docs::VALIDATION),
    row("data_type", Since(V2_0), Kept, type_name(TypeKind::Data),
        "The type of the number before the unit."),
    row("units", Since(V2_0), Kept, TEXT_MAP, "Each unit, with its multiplier."),
    row("canonical_unit", Since(V2_0), Kept, TEXT, "The unit that results are given in."),
    row("prefixes", Since(V2_0), Kept, TEXT_MAP, "Each prefix of the units, with its multiplier."),
    row("entry_schema", NonstandardBefore(V1_3), Kept, definition(Kind::Schema),
        docs::ENTRY_SCHEMA),
    row("key_schema", Since(V1_3), Kept, definition(Kind::Schema), docs::KEY_SCHEMA),
    row("version", ALWAYS, Kept, TEXT, docs::VERSION),
    row("metadata", NonstandardBefore(V1_1), Kept, TEXT_MAP, docs::METADATA),
]);

#[rustfmt::skip]
pub(super) static ARTIFACT_TYPE: KeynameTable = table("an artifact type", &[
    row("derived_from", ALWAYS, Kept, name(NameKind::Parent(TypeKind::Artifact)),
        docs::DERIVED_FROM),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("mime_type", ALWAYS, Kept, TEXT, "The media type of such files."),
    row("file_ext", ALWAYS, Kept, TEXT, "The endings of the names of such files."),
    row("properties", ALWAYS, Kept, PROPERTY_DEFINITIONS, docs::PROPERTIES),
    row("version", ALWAYS, Kept, TEXT, docs::VERSION),
    row("metadata", NonstandardBefore(V1_1), Kept, TEXT_MAP, docs::METADATA),
]);

#[rustfmt::skip]
pub(super) static CAPABILITY_TYPE: KeynameTable = table("a capability type", &[
    row("derived_from", ALWAYS, Kept, name(NameKind::Parent(TypeKind::Capability)),
        docs::DERIVED_FROM),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("properties", ALWAYS, Kept, PROPERTY_DEFINITIONS, docs::PROPERTIES),
    row("attributes", ALWAYS, Kept, ATTRIBUTE_DEFINITIONS, docs::ATTRIBUTES),
    row("valid_source_types", ALWAYS, Renamed("valid_source_node_types"),
        type_names(TypeKind::Node), docs::VALID_SOURCE_TYPES),
    row("valid_source_node_types", Since(V2_0), Kept, type_names(TypeKind::Node),
        docs::VALID_SOURCE_TYPES),
    row("valid_relationship_types", Since(V2_0), Kept, type_names(TypeKind::Relationship),
        docs::VALID_RELATIONSHIP_TYPES),
    row("version", ALWAYS, Kept, TEXT, docs::VERSION),
    row("metadata", NonstandardBefore(V1_1), Kept, TEXT_MAP, docs::METADATA),
]);

#[rustfmt::skip]
pub(super) static INTERFACE_TYPE: KeynameTable = table("an interface type", &[
    row("derived_from", ALWAYS, Kept, name(NameKind::Parent(TypeKind::Interface)),
        docs::DERIVED_FROM),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("inputs", ALWAYS, Kept, INPUT_DEFINITIONS, docs::INPUTS),
    row("operations", Since(V1_3), Kept, definitions(NameKind::Operation, Kind::Operation),
        docs::OPERATIONS),
    row("notifications", Since(V1_3), Kept, definitions(NameKind::Notification, Kind::Notification),
        docs::NOTIFICATIONS),
    row("version", ALWAYS, Kept, TEXT, docs::VERSION),
    row("metadata", NonstandardBefore(V1_1), Kept, TEXT_MAP, docs::METADATA),
]);

#[rustfmt::skip]
pub(super) static RELATIONSHIP_TYPE: KeynameTable = table("a relationship type", &[
    row("derived_from", ALWAYS, Kept, name(NameKind::Parent(TypeKind::Relationship)),
        docs::DERIVED_FROM),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("properties", ALWAYS, Kept, PROPERTY_DEFINITIONS, docs::PROPERTIES),
    row("attributes", ALWAYS, Kept, ATTRIBUTE_DEFINITIONS, docs::ATTRIBUTES),
    row("interfaces", ALWAYS, Kept, INTERFACES, docs::INTERFACES),
    row("valid_target_types", ALWAYS, Renamed("valid_capability_types"),
        names(NameKind::ValidType(TypeKind::Relationship)), docs::VALID_TARGET_TYPES),
    row("valid_capability_types", Since(V2_0), Kept, type_names(TypeKind::Capability),
        docs::VALID_TARGET_TYPES),
    row("valid_target_node_types", Since(V2_0), Kept, type_names(TypeKind::Node),
        "The types of node that the relationship may end at."),
    row("valid_source_node_types", Since(V2_0), Kept, type_names(TypeKind::Node),
        docs::VALID_SOURCE_TYPES),
    row("version", ALWAYS, Kept, TEXT, docs::VERSION),
    row("metadata", NonstandardBefore(V1_1), Kept, TEXT_MAP, docs::METADATA),
]);

#[rustfmt::skip]
pub(super) static NODE_TYPE: KeynameTable = table("a node type", &[
    row("derived_from", ALWAYS, Kept, name(NameKind::Parent(TypeKind::Node)), docs::DERIVED_FROM),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("properties", ALWAYS, Kept, PROPERTY_DEFINITIONS, docs::PROPERTIES),
    row("attributes", ALWAYS, Kept, ATTRIBUTE_DEFINITIONS, docs::ATTRIBUTES),
    row("requirements", ALWAYS, Kept,
        named_list(NameKind::Requirement, Item::Definition(Kind::RequirementDefinition)),
        docs::REQUIREMENTS),
    row("capabilities", ALWAYS, Kept, definitions(NameKind::Capability, Kind::CapabilityDefinition),
        docs::CAPABILITIES),
    row("interfaces", ALWAYS, Kept, INTERFACES, docs::INTERFACES),
    row("artifacts", ALWAYS, Kept, ARTIFACTS, docs::ARTIFACTS),
    row("version", ALWAYS, Kept, TEXT, docs::VERSION),
    row("metadata", NonstandardBefore(V1_1), Kept, TEXT_MAP, docs::METADATA),
]);

#[rustfmt::skip]
pub(super) static GROUP_TYPE: KeynameTable = table("a group type", &[
    row("derived_from", ALWAYS, Kept, name(NameKind::Parent(TypeKind::Group)), docs::DERIVED_FROM),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("properties", ALWAYS, Kept, PROPERTY_DEFINITIONS, docs::PROPERTIES),
    row("attributes", ALWAYS, Kept, ATTRIBUTE_DEFINITIONS, docs::ATTRIBUTES),
    row("members", ALWAYS, Kept, names(NameKind::ValidType(TypeKind::Group)), docs::MEMBERS),
    row("interfaces", DeprecatedIn(V1_3), DROPPED, INTERFACES, docs::INTERFACES),
    row("requirements", DeprecatedIn(V1_3), DROPPED,
        named_list(NameKind::Requirement, Item::Definition(Kind::RequirementDefinition)),
        docs::REQUIREMENTS),
    row("capabilities", DeprecatedIn(V1_3), DROPPED,
        definitions(NameKind::Capability, Kind::CapabilityDefinition), docs::CAPABILITIES),
    row("targets", Nonstandard, Absent, names(NameKind::ValidType(TypeKind::Group)), docs::TARGETS),
    row("version", ALWAYS, Kept, TEXT, docs::VERSION),
    row("metadata", NonstandardBefore(V1_1), Kept, TEXT_MAP, docs::METADATA),
]);

#[rustfmt::skip]
pub(super) static POLICY_TYPE: KeynameTable = table("a policy type", &[
    row("derived_from", ALWAYS, Kept, name(NameKind::Parent(TypeKind::Policy)), docs::DERIVED_FROM),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("properties", ALWAYS, Kept, PROPERTY_DEFINITIONS, docs::PROPERTIES),
    row("targets", ALWAYS, Kept, names(NameKind::ValidType(TypeKind::Policy)), docs::TARGETS),
    row("triggers", NonstandardBefore(V1_1), Kept, definitions(NameKind::New, Kind::Trigger),
        docs::TRIGGERS),
    row("version", ALWAYS, Kept, TEXT, docs::VERSION),
    row("metadata", NonstandardBefore(V1_1), Kept, TEXT_MAP, docs::METADATA),
]);

//! The keynames of what a type defines: properties, capabilities, requirements and artifacts.

use toscope_base::TypeKind;

use super::docs;
use super::hints::{USE_ALLOCATION, USE_METADATA, USE_VALIDATION};
use crate::function::Function;
use crate::keynames::kind::DefinitionKind as Kind;
use crate::keynames::row::Availability::{Nonstandard, NonstandardBefore, Since};
use crate::keynames::row::V2Status::{Absent, Kept, Renamed, Reshaped, Tolerated};
use crate::keynames::row::{ALWAYS, row};
use crate::keynames::shape::{Item, NameKind, Shape};
use crate::keynames::shapes::{
    ATTRIBUTE_DEFINITIONS, BOOLEAN, CONSTRAINTS, EXPRESSION, INTERFACES, PROPERTY_DEFINITIONS,
    PROPERTY_VALUES, TEXT, TEXT_MAP, VALUE, definition, name, type_name, type_names,
};
use crate::keynames::table::{KeynameTable, table};
use crate::keynames::words::STATUSES;
use crate::standard_version::StandardVersion::{V1_2, V1_3, V2_0};

#[rustfmt::skip]
pub(super) static PROPERTY: KeynameTable = table("a property definition", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Data), docs::TYPE),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("required", ALWAYS, Kept, BOOLEAN, docs::REQUIRED),
    row("default", ALWAYS, Kept, VALUE, docs::DEFAULT),
    row("value", NonstandardBefore(V1_3), Kept, VALUE, docs::VALUE),
    row("status", ALWAYS, USE_METADATA, name(NameKind::Among(STATUSES)), docs::STATUS),
    row("constraints", ALWAYS, Reshaped, CONSTRAINTS, docs::CONSTRAINTS),
    row("validation", Since(V2_0), Kept, EXPRESSION, docs::VALIDATION),
    row("entry_schema", ALWAYS, Kept, definition(Kind::Schema), docs::ENTRY_SCHEMA),
    row("key_schema", Since(V1_3), Kept, definition(Kind::Schema), docs::KEY_SCHEMA),
    row("metadata", NonstandardBefore(V1_2), Kept, TEXT_MAP, docs::METADATA),
    row("external-schema", Since(V1_2), USE_VALIDATION, TEXT, docs::EXTERNAL_SCHEMA),
]);

#[rustfmt::skip]
pub(super) static ATTRIBUTE: KeynameTable = table("an attribute definition", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Data), docs::TYPE),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("default", ALWAYS, Kept, VALUE, docs::DEFAULT),
    row("status", ALWAYS, USE_METADATA, name(NameKind::Among(STATUSES)), docs::STATUS),
    row("entry_schema", ALWAYS, Kept, definition(Kind::Schema), docs::ENTRY_SCHEMA),
    row("key_schema", Since(V1_3), Kept, definition(Kind::Schema), docs::KEY_SCHEMA),
    row("required", Nonstandard, Absent, BOOLEAN, docs::REQUIRED),
    row("constraints", Nonstandard, Reshaped, CONSTRAINTS, docs::CONSTRAINTS),
    row("validation", Since(V2_0), Kept, EXPRESSION, docs::VALIDATION),
    row("metadata", Nonstandard, Kept, TEXT_MAP, docs::METADATA),
]);

#[rustfmt::skip]
pub(super) static PARAMETER: KeynameTable = table("a parameter definition", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Data), docs::TYPE),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("required", ALWAYS, Kept, BOOLEAN, docs::REQUIRED),
    row("default", ALWAYS, Kept, VALUE, docs::DEFAULT),
    row("value", ALWAYS, Kept, VALUE, docs::VALUE),
    row("mapping", Since(V2_0), Kept, Shape::one(Item::Arguments(Function::GetAttribute)),
        "The attribute that the value is stored in."),
    row("status", ALWAYS, USE_METADATA, name(NameKind::Among(STATUSES)), docs::STATUS),
    row("constraints", ALWAYS, Reshaped, CONSTRAINTS, docs::CONSTRAINTS),
    row("validation", Since(V2_0), Kept, EXPRESSION, docs::VALIDATION),
    row("entry_schema", ALWAYS, Kept, definition(Kind::Schema), docs::ENTRY_SCHEMA),
    row("key_schema", Since(V1_3), Kept, definition(Kind::Schema), docs::KEY_SCHEMA),
    row("metadata", NonstandardBefore(V1_2), Kept, TEXT_MAP, docs::METADATA),
    row("external-schema", Since(V1_2), USE_VALIDATION, TEXT, docs::EXTERNAL_SCHEMA),
]);

#[rustfmt::skip]
pub(super) static SCHEMA: KeynameTable = table("a schema", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Data), docs::TYPE),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("constraints", ALWAYS, Reshaped, CONSTRAINTS, docs::CONSTRAINTS),
    row("validation", Since(V2_0), Kept, EXPRESSION, docs::VALIDATION),
    row("entry_schema", NonstandardBefore(V1_3), Kept, definition(Kind::Schema),
        docs::ENTRY_SCHEMA),
    row("key_schema", Since(V1_3), Kept, definition(Kind::Schema), docs::KEY_SCHEMA),
    row("required", Nonstandard, Absent, BOOLEAN, docs::REQUIRED),
])
.short_form(Item::Name(NameKind::Type(TypeKind::Data)));

#[rustfmt::skip]
pub(super) static CAPABILITY_DEFINITION: KeynameTable = table("a capability definition", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Capability), docs::TYPE),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("properties", ALWAYS, Kept, PROPERTY_DEFINITIONS, docs::PROPERTIES),
    row("attributes", ALWAYS, Kept, ATTRIBUTE_DEFINITIONS, docs::ATTRIBUTES),
    row("valid_source_types", ALWAYS, Renamed("valid_source_node_types"),
        type_names(TypeKind::Node), docs::VALID_SOURCE_TYPES),
    row("valid_source_node_types", Since(V2_0), Kept, type_names(TypeKind::Node),
        docs::VALID_SOURCE_TYPES),
    row("valid_relationship_types", Since(V2_0), Kept, type_names(TypeKind::Relationship),
        docs::VALID_RELATIONSHIP_TYPES),
    row("occurrences", ALWAYS, USE_ALLOCATION, TEXT, docs::OCCURRENCES),
])
.short_form(Item::Name(NameKind::Type(TypeKind::Capability)));

#[rustfmt::skip]
pub(super) static REQUIREMENT_DEFINITION: KeynameTable = table("a requirement definition", &[
    row("capability", ALWAYS, Kept, type_name(TypeKind::Capability), docs::CAPABILITY),
    row("node", ALWAYS, Kept, type_name(TypeKind::Node), docs::NODE),
    row("relationship", ALWAYS, Kept, definition(Kind::DefinedRelationship), docs::RELATIONSHIP),
    row("occurrences", ALWAYS, Renamed("count_range"), TEXT, docs::OCCURRENCES),
    row("count_range", Since(V2_0), Kept, TEXT, docs::OCCURRENCES),
    row("description", Nonstandard, Absent, TEXT, docs::DESCRIPTION),
    row("node_filter", Nonstandard, Kept, definition(Kind::NodeFilter), docs::NODE_FILTER)
        .shape_in_2_0(EXPRESSION),
])
.short_form(Item::Name(NameKind::Type(TypeKind::Capability)));

#[rustfmt::skip]
pub(super) static DEFINED_RELATIONSHIP: KeynameTable = table("a requirement's relationship", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Relationship), docs::TYPE),
    row("properties", Since(V2_0), Kept, PROPERTY_DEFINITIONS, docs::PROPERTIES),
    row("attributes", Since(V2_0), Kept, ATTRIBUTE_DEFINITIONS, docs::ATTRIBUTES),
    row("interfaces", ALWAYS, Kept, INTERFACES, docs::INTERFACES),
    row("description", Nonstandard, Absent, TEXT, docs::DESCRIPTION),
])
.short_form(Item::Name(NameKind::Type(TypeKind::Relationship)));

#[rustfmt::skip]
pub(super) static ARTIFACT: KeynameTable = table("an artifact definition", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Artifact), docs::TYPE),
    row("file", ALWAYS, Kept, TEXT, docs::FILE),
    row("repository", ALWAYS, Kept, name(NameKind::Repository), docs::REPOSITORY),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("deploy_path", ALWAYS, Tolerated("a property of the artifact's type can say the same"),
        TEXT, "Where the file is put on its node."),
    // The table of 3.6.7.1 has the first spelling, and the grammar below it the second.
    row("artifact_version", Since(V1_3), Kept, TEXT, docs::VERSION),
    row("version", Since(V1_3), Kept, TEXT, docs::VERSION),
    row("checksum", Since(V1_3), Kept, TEXT, docs::CHECKSUM),
    row("checksum_algorithm", Since(V1_3), Kept, TEXT, docs::CHECKSUM),
    row("properties", NonstandardBefore(V1_3), Kept, PROPERTY_VALUES, docs::PROPERTIES),
    row("metadata", Nonstandard, Kept, TEXT_MAP, docs::METADATA),
]);

#[rustfmt::skip]
pub(super) static ANNOTATION: KeynameTable = table("an annotation", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Data), docs::TYPE),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("properties", ALWAYS, Kept, PROPERTY_VALUES, docs::PROPERTIES),
]);

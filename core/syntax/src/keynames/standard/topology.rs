//! The keynames of a topology, its templates and their assignments.

use toscope_base::TypeKind;

use super::docs;
use super::hints::{USE_ALLOCATION, USE_COUNT, USE_NODE_COUNT};
use crate::keynames::kind::DefinitionKind as Kind;
use crate::keynames::row::Availability::{Nonstandard, NonstandardBefore, Since};
use crate::keynames::row::V2Status::{Absent, Kept};
use crate::keynames::row::{ALWAYS, row};
use crate::keynames::shape::{Item, NameKind};
use crate::keynames::shapes::{
    ARTIFACTS, ATTRIBUTE_VALUES, BOOLEAN, EXPRESSION, INTERFACES, PROPERTY_VALUES, TEXT, TEXT_MAP,
    definition, definitions, map, name, named_list, names, type_name,
};
use crate::keynames::table::{KeynameTable, table};
use crate::keynames::words::SCOPES;
use crate::standard_version::StandardVersion::{V1_1, V1_2, V1_3, V2_0};

#[rustfmt::skip]
pub(super) static TOPOLOGY: KeynameTable = table("a topology template", &[
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("inputs", ALWAYS, Kept, definitions(NameKind::Input, Kind::Parameter), docs::INPUTS),
    row("node_templates", ALWAYS, Kept, definitions(NameKind::New, Kind::Node),
        "The nodes to deploy, each under a name of your choice."),
    row("relationship_templates", ALWAYS, Kept,
        definitions(NameKind::New, Kind::RelationshipTemplate),
        "Relationships with their values, for requirements to name."),
    row("groups", ALWAYS, Kept, definitions(NameKind::New, Kind::Group),
        "Named sets of node templates."),
    row("policies", ALWAYS, Kept, named_list(NameKind::New, Item::Definition(Kind::Policy)),
        "Rules for nodes and groups, such as where they run or when they scale."),
    row("outputs", ALWAYS, Kept, definitions(NameKind::Output, Kind::Parameter), docs::OUTPUTS),
    row("substitution_mappings", ALWAYS, Kept, definition(Kind::Substitution),
        "Lets this whole topology stand in for one node of another."),
    row("workflows", NonstandardBefore(V1_1), Kept, definitions(NameKind::New, Kind::Workflow),
        "Steps to carry out in a stated order."),
    row("functions", Since(V2_0), Kept, definitions(NameKind::New, Kind::Function),
        docs::FUNCTIONS),
])
.called_in_2_0("a service template");

#[rustfmt::skip]
pub(super) static NODE: KeynameTable = table("a node template", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Node), docs::TYPE),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("metadata", NonstandardBefore(V1_1), Kept, TEXT_MAP, docs::METADATA),
    row("directives", ALWAYS, Kept, names(NameKind::Directive), docs::DIRECTIVES),
    row("properties", ALWAYS, Kept, PROPERTY_VALUES, docs::PROPERTIES),
    row("attributes", ALWAYS, Kept, ATTRIBUTE_VALUES, docs::ATTRIBUTES),
    row("requirements", ALWAYS, Kept,
        named_list(NameKind::Requirement, Item::Definition(Kind::RequirementAssignment)),
        docs::REQUIREMENTS),
    row("capabilities", ALWAYS, Kept, definitions(NameKind::Capability, Kind::CapabilityAssignment),
        docs::CAPABILITIES),
    row("interfaces", ALWAYS, Kept, INTERFACES, docs::INTERFACES),
    row("artifacts", ALWAYS, Kept, ARTIFACTS, docs::ARTIFACTS),
    row("node_filter", ALWAYS, Kept, definition(Kind::NodeFilter), docs::NODE_FILTER)
        .shape_in_2_0(EXPRESSION),
    row("copy", ALWAYS, Kept, name(NameKind::Node), docs::COPY),
    row("count", Since(V2_0), Kept, EXPRESSION, docs::COUNT),
    // Section 2.20 of 1.3 has these two as an experiment, and the table of 3.8.3.1 lacks them.
    row("occurrences", Since(V1_3), USE_NODE_COUNT, TEXT, docs::OCCURRENCES),
    row("instance_count", Since(V1_3), USE_NODE_COUNT, EXPRESSION, docs::COUNT),
]);

#[rustfmt::skip]
pub(super) static RELATIONSHIP_TEMPLATE: KeynameTable = table("a relationship template", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Relationship), docs::TYPE),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("metadata", NonstandardBefore(V1_1), Kept, TEXT_MAP, docs::METADATA),
    row("properties", ALWAYS, Kept, PROPERTY_VALUES, docs::PROPERTIES),
    row("attributes", ALWAYS, Kept, ATTRIBUTE_VALUES, docs::ATTRIBUTES),
    row("interfaces", ALWAYS, Kept, INTERFACES, docs::INTERFACES),
    row("copy", ALWAYS, Kept, name(NameKind::RelationshipTemplate), docs::COPY),
]);

#[rustfmt::skip]
pub(super) static CAPABILITY_ASSIGNMENT: KeynameTable = table("a capability assignment", &[
    row("properties", ALWAYS, Kept, PROPERTY_VALUES, docs::PROPERTIES),
    row("attributes", ALWAYS, Kept, ATTRIBUTE_VALUES, docs::ATTRIBUTES),
    row("occurrences", Since(V1_3), USE_ALLOCATION, TEXT, docs::OCCURRENCES),
    row("directives", Since(V2_0), Kept, names(NameKind::Among(SCOPES)), docs::DIRECTIVES),
])
.unknown_key_hint("the values of a capability go under its `properties`");

#[rustfmt::skip]
pub(super) static REQUIREMENT_ASSIGNMENT: KeynameTable = table("a requirement assignment", &[
    row("node", ALWAYS, Kept, name(NameKind::Target { or_type: true }), docs::NODE),
    row("capability", ALWAYS, Kept, name(NameKind::TargetCapability), docs::CAPABILITY),
    row("relationship", ALWAYS, Kept, definition(Kind::AssignedRelationship), docs::RELATIONSHIP),
    row("node_filter", ALWAYS, Kept, definition(Kind::NodeFilter), docs::NODE_FILTER)
        .shape_in_2_0(EXPRESSION),
    row("occurrences", NonstandardBefore(V1_3), USE_COUNT, TEXT, docs::OCCURRENCES),
    row("count", Since(V2_0), Kept, EXPRESSION, docs::COUNT),
    row("optional", Since(V2_0), Kept, BOOLEAN,
        "With `true`, deployment goes on when no target is found."),
    row("allocation", Since(V2_0), Kept, map(NameKind::New, Item::Expression),
        "How much of the target's capability this takes up."),
    row("directives", Since(V2_0), Kept, names(NameKind::Among(SCOPES)), docs::DIRECTIVES),
])
.short_form(Item::Name(NameKind::Target { or_type: false }));

#[rustfmt::skip]
pub(super) static ASSIGNED_RELATIONSHIP: KeynameTable = table("a requirement's relationship", &[
    row("type", ALWAYS, Kept, name(NameKind::Relationship), docs::TYPE),
    row("properties", ALWAYS, Kept, PROPERTY_VALUES, docs::PROPERTIES),
    row("attributes", Since(V2_0), Kept, ATTRIBUTE_VALUES, docs::ATTRIBUTES),
    row("interfaces", ALWAYS, Kept, INTERFACES, docs::INTERFACES),
    row("description", Nonstandard, Absent, TEXT, docs::DESCRIPTION),
])
.unknown_key_hint("the values of a relationship go under its `properties`")
.short_form(Item::Name(NameKind::Relationship));

#[rustfmt::skip]
pub(super) static NODE_FILTER: KeynameTable = table("a node filter", &[
    row("properties", ALWAYS, Kept, named_list(NameKind::Property, Item::Constraint),
        docs::PROPERTIES),
    row("capabilities", ALWAYS, Kept,
        named_list(NameKind::Capability, Item::Definition(Kind::CapabilityFilter)),
        docs::CAPABILITIES),
]);

#[rustfmt::skip]
pub(super) static CAPABILITY_FILTER: KeynameTable = table("a capability filter", &[
    row("properties", ALWAYS, Kept, named_list(NameKind::Property, Item::Constraint),
        docs::PROPERTIES),
]);

#[rustfmt::skip]
pub(super) static SUBSTITUTION: KeynameTable = table("a substitution mapping", &[
    row("node_type", ALWAYS, Kept, type_name(TypeKind::Node),
        "The type of node that this topology stands in for."),
    row("substitution_filter", Since(V1_3), Kept, definition(Kind::NodeFilter),
        "Which abstract nodes this topology may stand in for.")
        .shape_in_2_0(EXPRESSION),
    row("properties", NonstandardBefore(V1_2), Kept,
        map(NameKind::Property, Item::Mapped(NameKind::Input)), docs::PROPERTIES)
        .shape_in_2_0(map(NameKind::Property, Item::Name(NameKind::Input))),
    row("attributes", NonstandardBefore(V1_3), Kept,
        map(NameKind::Attribute, Item::Mapped(NameKind::Output)), docs::ATTRIBUTES)
        .shape_in_2_0(map(NameKind::Attribute, Item::Name(NameKind::Output))),
    row("capabilities", ALWAYS, Kept, map(NameKind::Capability, Item::Mapped(NameKind::Capability)),
        docs::CAPABILITIES),
    row("requirements", ALWAYS, Kept,
        map(NameKind::Requirement, Item::Mapped(NameKind::Requirement)), docs::REQUIREMENTS)
        .shape_in_2_0(named_list(NameKind::Requirement, Item::Mapped(NameKind::Requirement))),
    row("interfaces", NonstandardBefore(V1_2), Kept,
        map(NameKind::Interface, Item::MappedInterface), docs::INTERFACES),
]);

#[rustfmt::skip]
pub(super) static MEMBER_MAPPING: KeynameTable = table("a mapping", &[
    row("mapping", ALWAYS, Kept, TEXT, "A node template, and its member that this stands for."),
    row("properties", ALWAYS, Kept, PROPERTY_VALUES, docs::PROPERTIES),
    row("attributes", ALWAYS, Kept, ATTRIBUTE_VALUES, docs::ATTRIBUTES),
]);

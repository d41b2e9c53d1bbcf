//! The keynames of groups, policies and triggers.

use toscope_base::TypeKind;

use super::docs;
use super::hints::DROPPED;
use crate::keynames::kind::DefinitionKind as Kind;
use crate::keynames::row::Availability::{DeprecatedIn, Nonstandard, NonstandardBefore};
use crate::keynames::row::V2Status::{Absent, Kept, Removed, Renamed};
use crate::keynames::row::{ALWAYS, row};
use crate::keynames::shape::{Item, NameKind};
use crate::keynames::shapes::{
    ATTRIBUTE_VALUES, EXPRESSION, INTERFACES, PROPERTY_VALUES, TEXT, TEXT_MAP, definition,
    definitions, list, name, names, type_name,
};
use crate::keynames::table::{KeynameTable, table};
use crate::standard_version::StandardVersion::{V1_1, V1_3};

#[rustfmt::skip]
pub(super) static GROUP: KeynameTable = table("a group", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Group), docs::TYPE),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("metadata", ALWAYS, Kept, TEXT_MAP, docs::METADATA),
    row("properties", ALWAYS, Kept, PROPERTY_VALUES, docs::PROPERTIES),
    row("attributes", ALWAYS, Kept, ATTRIBUTE_VALUES, docs::ATTRIBUTES),
    row("members", ALWAYS, Kept, names(NameKind::Node), docs::MEMBERS),
    row("interfaces", DeprecatedIn(V1_3), DROPPED, INTERFACES, docs::INTERFACES),
]);

#[rustfmt::skip]
pub(super) static POLICY: KeynameTable = table("a policy", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Policy), docs::TYPE),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("metadata", ALWAYS, Kept, TEXT_MAP, docs::METADATA),
    row("properties", ALWAYS, Kept, PROPERTY_VALUES, docs::PROPERTIES),
    row("targets", ALWAYS, Kept, names(NameKind::NodeOrGroup), docs::TARGETS),
    row("triggers", NonstandardBefore(V1_1), Kept, definitions(NameKind::New, Kind::Trigger),
        docs::TRIGGERS),
]);

#[rustfmt::skip]
pub(super) static TRIGGER: KeynameTable = table("a trigger", &[
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("event", ALWAYS, Kept, TEXT, docs::EVENT),
    row("event_type", DeprecatedIn(V1_3), Renamed("event"), TEXT, docs::EVENT),
    row("schedule", ALWAYS, Removed("its `condition` says when it acts"), TEXT,
        "The time during which it is active."),
    row("target_filter", ALWAYS,
        Removed("the policy's `targets` and its `condition` say what it acts on"),
        definition(Kind::TargetFilter), "The node whose event counts."),
    row("condition", ALWAYS, Kept, definition(Kind::TriggerCondition), docs::CONDITION)
        .shape_in_2_0(EXPRESSION),
    row("action", ALWAYS, Kept, list(Item::Definition(Kind::Activity)), docs::ACTION),
    row("period", DeprecatedIn(V1_3), DROPPED, TEXT, docs::PERIOD),
    row("evaluations", DeprecatedIn(V1_3), DROPPED, TEXT, docs::EVALUATIONS),
    row("method", DeprecatedIn(V1_3), DROPPED, TEXT, docs::METHOD),
    row("metadata", Nonstandard, Absent, TEXT_MAP, docs::METADATA),
]);

#[rustfmt::skip]
pub(super) static TARGET_FILTER: KeynameTable = table("a target filter", &[
    row("node", ALWAYS, Kept, name(NameKind::NodeOrType), docs::NODE),
    row("requirement", ALWAYS, Kept, name(NameKind::Requirement), "The requirement that is meant."),
    row("capability", ALWAYS, Kept, name(NameKind::Capability), docs::CAPABILITY),
]);

#[rustfmt::skip]
pub(super) static TRIGGER_CONDITION: KeynameTable = table("a trigger's condition", &[
    row("constraint", ALWAYS, Kept, TEXT, docs::CONDITION),
    row("period", ALWAYS, Kept, TEXT, docs::PERIOD),
    row("evaluations", ALWAYS, Kept, TEXT, docs::EVALUATIONS),
    row("method", ALWAYS, Kept, TEXT, docs::METHOD),
]);

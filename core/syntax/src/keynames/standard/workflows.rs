//! The keynames of workflows, their steps and activities.

use super::docs;
use super::hints::{NO_OPERATION_HOST, USE_PRECONDITION};
use crate::keynames::kind::DefinitionKind as Kind;
use crate::keynames::row::Availability::Since;
use crate::keynames::row::V2Status::Kept;
use crate::keynames::row::{ALWAYS, row};
use crate::keynames::shape::{Item, NameKind};
use crate::keynames::shapes::{
    EXPRESSION, INPUT_VALUES, OUTPUT_MAPPINGS, TEXT, TEXT_MAP, definition, definitions, list, name,
    named_list, names,
};
use crate::keynames::table::{KeynameTable, table};
use crate::keynames::words::OPERATION_HOSTS;
use crate::standard_version::StandardVersion::{V1_2, V1_3, V2_0};

#[rustfmt::skip]
pub(super) static WORKFLOW: KeynameTable = table("a workflow", &[
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("metadata", ALWAYS, Kept, TEXT_MAP, docs::METADATA),
    row("inputs", ALWAYS, Kept, definitions(NameKind::New, Kind::Parameter), docs::INPUTS),
    row("preconditions", ALWAYS, USE_PRECONDITION, list(Item::Definition(Kind::Precondition)),
        docs::CONDITION),
    row("precondition", Since(V2_0), Kept, EXPRESSION, docs::CONDITION),
    row("steps", ALWAYS, Kept, definitions(NameKind::New, Kind::Step),
        "The steps of the workflow. Those that follow no other start at once."),
    row("implementation", Since(V1_2), Kept, definition(Kind::Implementation),
        docs::IMPLEMENTATION),
    row("outputs", Since(V1_3), Kept, OUTPUT_MAPPINGS, docs::OUTPUTS),
]);

#[rustfmt::skip]
pub(super) static PRECONDITION: KeynameTable = table("a precondition", &[
    row("target", ALWAYS, Kept, name(NameKind::NodeOrGroup), docs::TARGET),
    row("target_relationship", ALWAYS, Kept, name(NameKind::Requirement),
        docs::TARGET_RELATIONSHIP),
    row("condition", ALWAYS, Kept, named_list(NameKind::Attribute, Item::Constraint),
        docs::CONDITION),
]);

#[rustfmt::skip]
pub(super) static STEP: KeynameTable = table("a workflow step", &[
    row("target", ALWAYS, Kept, name(NameKind::NodeOrGroup), docs::TARGET),
    row("target_relationship", ALWAYS, Kept, name(NameKind::Requirement),
        docs::TARGET_RELATIONSHIP),
    row("operation_host", ALWAYS, NO_OPERATION_HOST, name(NameKind::Among(OPERATION_HOSTS)),
        docs::OPERATION_HOST),
    row("filter", ALWAYS, Kept, named_list(NameKind::Attribute, Item::Constraint), docs::CONDITION)
        .shape_in_2_0(list(Item::Expression)),
    row("activities", ALWAYS, Kept, list(Item::Definition(Kind::Activity)), docs::ACTION),
    row("on_success", ALWAYS, Kept, names(NameKind::Step),
        "The steps that follow when this one succeeds."),
    row("on_failure", ALWAYS, Kept, names(NameKind::Step),
        "The steps that follow when this one fails."),
]);

#[rustfmt::skip]
pub(super) static ACTIVITY: KeynameTable = table("an activity", &[
    row("delegate", ALWAYS, Kept, TEXT, "Leaves the target to a workflow of the orchestrator's."),
    row("set_state", ALWAYS, Kept, name(NameKind::State), "Records the state of the target."),
    row("call_operation", ALWAYS, Kept, definition(Kind::OperationCall), docs::CALL_OPERATION),
    row("inline", ALWAYS, Kept, definition(Kind::WorkflowCall), docs::INLINE),
]);

#[rustfmt::skip]
pub(super) static OPERATION_CALL: KeynameTable = table("a call of an operation", &[
    row("operation", ALWAYS, Kept, name(NameKind::CalledOperation), docs::CALL_OPERATION),
    row("inputs", ALWAYS, Kept, INPUT_VALUES, docs::INPUTS),
])
.short_form(Item::Name(NameKind::CalledOperation));

#[rustfmt::skip]
pub(super) static WORKFLOW_CALL: KeynameTable = table("a call of a workflow", &[
    row("workflow", ALWAYS, Kept, name(NameKind::Workflow), docs::INLINE),
    row("inputs", ALWAYS, Kept, INPUT_VALUES, docs::INPUTS),
])
.short_form(Item::Name(NameKind::Workflow));

//! The keynames of interfaces and their operations.

use toscope_base::TypeKind;

use super::docs;
use super::hints::NO_OPERATION_HOST;
use crate::keynames::kind::DefinitionKind as Kind;
use crate::keynames::row::Availability::{Nonstandard, NonstandardBefore, Since};
use crate::keynames::row::V2Status::Kept;
use crate::keynames::row::{ALWAYS, row};
use crate::keynames::shape::{Item, NameKind};
use crate::keynames::shapes::{
    INPUT_DEFINITIONS, INPUT_VALUES, OUTPUT_MAPPINGS, TEXT, TEXT_MAP, definition, definitions,
    name, names, type_name,
};
use crate::keynames::table::{KeynameTable, table};
use crate::keynames::words::OPERATION_HOSTS;
use crate::standard_version::StandardVersion::{V1_2, V1_3, V2_0};

#[rustfmt::skip]
pub(super) static INTERFACE: KeynameTable = table("an interface", &[
    row("type", ALWAYS, Kept, type_name(TypeKind::Interface), docs::TYPE),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("metadata", Since(V2_0), Kept, TEXT_MAP, docs::METADATA),
    row("inputs", ALWAYS, Kept, INPUT_VALUES, docs::INPUTS)
        .shape_in_types(INPUT_DEFINITIONS),
    row("operations", Since(V1_3), Kept, definitions(NameKind::Operation, Kind::Operation),
        docs::OPERATIONS),
    row("notifications", Since(V1_3), Kept, definitions(NameKind::Notification, Kind::Notification),
        docs::NOTIFICATIONS),
]);

#[rustfmt::skip]
pub(super) static OPERATION: KeynameTable = table("an operation", &[
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("implementation", ALWAYS, Kept, definition(Kind::Implementation), docs::IMPLEMENTATION),
    row("inputs", ALWAYS, Kept, INPUT_VALUES, docs::INPUTS)
        .shape_in_types(INPUT_DEFINITIONS),
    row("outputs", NonstandardBefore(V1_3), Kept, OUTPUT_MAPPINGS, docs::OUTPUTS),
])
.short_form(Item::Name(NameKind::Artifact));

#[rustfmt::skip]
pub(super) static NOTIFICATION: KeynameTable = table("a notification", &[
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("implementation", ALWAYS, Kept, definition(Kind::Implementation), docs::IMPLEMENTATION),
    row("outputs", ALWAYS, Kept, OUTPUT_MAPPINGS, docs::OUTPUTS),
    row("inputs", Nonstandard, Kept, INPUT_VALUES, docs::INPUTS)
        .shape_in_types(INPUT_DEFINITIONS),
])
.short_form(Item::Name(NameKind::Artifact));

#[rustfmt::skip]
pub(super) static IMPLEMENTATION: KeynameTable = table("an implementation", &[
    row("primary", ALWAYS, Kept, name(NameKind::Artifact), "The artifact that is run."),
    row("dependencies", ALWAYS, Kept, names(NameKind::Artifact),
        "Further artifacts that the primary one needs."),
    row("timeout", NonstandardBefore(V1_2), Kept, TEXT, "How many seconds it may take."),
    row("operation_host", NonstandardBefore(V1_2), NO_OPERATION_HOST,
        name(NameKind::Among(OPERATION_HOSTS)), docs::OPERATION_HOST),
])
.short_form(Item::Name(NameKind::Artifact));

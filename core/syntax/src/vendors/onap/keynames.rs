//! The keynames that ONAP adds.

use toscope_base::TypeKind;

use crate::keynames::Availability::Unlisted;
use crate::keynames::V2Status::Absent;
use crate::keynames::shapes::{BOOLEAN, TEXT, definitions};
use crate::keynames::{DefinitionKind as Kind, Keyname, KeynameChange, NameKind, add, docs, row};

const NAME: Keyname =
    row("name", Unlisted, Absent, TEXT, "The name under which ONAP Policy stores it.");
const VERSION: Keyname =
    row("version", Unlisted, Absent, TEXT, "Its own version. ONAP Policy keeps each apart.");
const TYPE_VERSION: Keyname =
    row("type_version", Unlisted, Absent, TEXT, "Which version of its type is meant.");

#[rustfmt::skip]
pub(super) const OF_ONAP: &[KeynameChange] = &[
    add(&[Kind::File], &[
        NAME,
        VERSION,
        row("annotation_types", Unlisted, Absent,
            definitions(NameKind::New, Kind::Type(TypeKind::Data)),
            "Kinds of note on an input, with their properties."),
    ]),
    add(&Kind::TYPES, &[NAME, TYPE_VERSION]),
    add(&[Kind::Property, Kind::Parameter, Kind::Schema], &[NAME, TYPE_VERSION]),
    add(&[Kind::Node, Kind::Policy], &[NAME, VERSION, TYPE_VERSION]),
    add(&[Kind::CapabilityAssignment, Kind::RequirementAssignment], &[
        NAME,
        VERSION,
        row("type", Unlisted, Absent, TEXT, docs::TYPE),
        TYPE_VERSION,
    ]),
    add(&[Kind::Parameter], &[
        row("annotations", Unlisted, Absent, definitions(NameKind::New, Kind::Annotation),
            "Typed notes on the input, such as the Heat parameter that it comes from."),
    ]),
];

#[rustfmt::skip]
pub(super) const OF_SDC: &[KeynameChange] = &[
    add(&[Kind::Parameter], &[
        row("label", Unlisted, Absent, TEXT, "What a form calls the input."),
        row("hidden", Unlisted, Absent, BOOLEAN, "With `true`, its value is not shown."),
        row("immutable", Unlisted, Absent, BOOLEAN,
            "With `true`, its value cannot change after deployment."),
    ]),
];

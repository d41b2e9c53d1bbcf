//! The keynames and forms of the drafts before TOSCA 1.0, for the dialects that have them.

use toscope_base::TypeKind;
use toscope_yaml::{Entry, Name, Node};

use crate::dialect::{Extension, Tolerance};
use crate::grammar::{
    Fields, InterfaceDefinition, InterfaceOwner, NamedEntry, Reader, RequirementAssignment,
    RequirementDefinition, RequirementFields, SpecialForms,
};
use crate::keynames::Availability::Unlisted;
use crate::keynames::V2Status::Absent;
use crate::keynames::shapes::{
    CONSTRAINTS, INTERFACES, PROPERTY_VALUES, TEXT, definition, names, type_name,
};
use crate::keynames::{DefinitionKind as Kind, Keyname, KeynameChange, NameKind, add, docs, row};

pub static EXTENSION: Extension = Extension {
    keynames: KEYNAMES,
    tolerates: &[
        Tolerance::LooseCollections,
        Tolerance::KeynamesOfAnyVersion,
        Tolerance::DirectOperations,
        Tolerance::UntypedDefinitions,
        Tolerance::UndeclaredOperations,
        Tolerance::UnrelatedRefinements,
        Tolerance::RedefinedBuiltIns,
        Tolerance::NumberType,
        Tolerance::AttributesAsProperties,
        Tolerance::UndeclaredPathMembers,
    ],
    hint_elsewhere: "only the drafts before TOSCA 1.0 and Alien4Cloud have it",
};

const LOWER_BOUND: Keyname =
    row("lower_bound", Unlisted, Absent, TEXT, "How few relationships there may be.");
const UPPER_BOUND: Keyname = row(
    "upper_bound",
    Unlisted,
    Absent,
    TEXT,
    "How many relationships there may be, or `UNBOUNDED`.",
);
const RELATIONSHIP_TYPE: Keyname =
    row("relationship_type", Unlisted, Absent, TEXT, "The type of the link to the target.")
        .read_as("relationship");

#[rustfmt::skip]
const KEYNAMES: &[KeynameChange] = &[
    add(&[Kind::File], &[
        row("name", Unlisted, Absent, TEXT, "The name of the template."),
    ]),
    add(&[Kind::CapabilityDefinition], &[LOWER_BOUND, UPPER_BOUND]),
    add(&[Kind::RequirementDefinition], &[
        row("type", Unlisted, Absent, type_name(TypeKind::Capability), docs::TYPE),
        RELATIONSHIP_TYPE,
        LOWER_BOUND,
        UPPER_BOUND,
        row("constraints", Unlisted, Absent, CONSTRAINTS, docs::CONSTRAINTS),
        row("interfaces", Unlisted, Absent, INTERFACES, docs::INTERFACES),
    ]),
    add(&[Kind::Operation], &[
        row("input", Unlisted, Absent, TEXT, docs::INPUTS)
            .read_as("inputs"),
    ]),
    add(&[Kind::Artifact], &[
        row("mime_type", Unlisted, Absent, TEXT, "The media type of such files."),
        row("implementation", Unlisted, Absent, definition(Kind::Implementation),
            docs::IMPLEMENTATION),
    ]),
    add(&[Kind::RequirementAssignment], &[
        RELATIONSHIP_TYPE,
        row("properties", Unlisted, Absent, PROPERTY_VALUES, docs::PROPERTIES),
        row("interfaces", Unlisted, Absent, INTERFACES, docs::INTERFACES),
        row("constraints", Unlisted, Absent, CONSTRAINTS, docs::CONSTRAINTS),
    ]),
    add(&[Kind::Type(TypeKind::Relationship)], &[
        row("valid_targets", Unlisted, Absent, names(NameKind::ValidType(TypeKind::Relationship)),
            docs::VALID_TARGET_TYPES)
            .read_as("valid_target_types"),
    ]),
];

pub struct DraftForms;

impl SpecialForms for DraftForms {
    /// A list of the names of interfaces.
    fn interfaces(&self, reader: &mut Reader, section: &Entry) -> Option<Vec<InterfaceDefinition>> {
        let has_names = section.value.items()?.iter().any(|item| item.scalar().is_some());
        has_names.then(|| {
            reader.names(Some(section)).into_iter().map(InterfaceDefinition::empty).collect()
        })
    }

    /// An operation in the place of an interface.
    fn interface(
        &self,
        reader: &mut Reader,
        named: &NamedEntry,
        owner: InterfaceOwner,
    ) -> Option<InterfaceDefinition> {
        let value = &named.entry.value;
        if Name::of(value).is_none() && value.get("implementation").is_none() {
            return None;
        }
        let operations = vec![reader.operation_definition(named.clone(), false, owner).into()];
        Some(InterfaceDefinition {
            operations,
            anonymous: true,
            ..InterfaceDefinition::empty(named.name.clone())
        })
    }

    fn occurrence_bounds<'n>(&self, fields: &Fields<'n>) -> Option<[Option<&'n Node>; 2]> {
        Some(["lower_bound", "upper_bound"].map(|it| Some(&fields.added(it)?.value)))
    }

    /// Beside a short form, `capability` is the name of the target's capability.
    fn node_or_capability(
        &self,
        reader: &mut Reader,
        short_form: Option<&Entry>,
        fields: &Fields,
    ) -> Option<Option<Name>> {
        let name = reader.name(short_form.or(fields.added("type")).or(fields.get("capability")));
        if let Some(name) = &name {
            reader.refer(name, TypeKind::Capability, false);
            reader.refer(name, TypeKind::Node, false);
        }
        Some(name)
    }

    /// The interfaces of the relationship stand beside `relationship`.
    fn extend_requirement_definition(
        &self,
        reader: &mut Reader,
        fields: &RequirementFields,
        definition: &mut RequirementDefinition,
    ) {
        if fields.relationship.is_none() {
            definition.interfaces =
                reader.interfaces(fields.own.added("interfaces"), InterfaceOwner::Type);
        }
    }

    /// Its properties do too.
    fn extend_requirement_assignment(
        &self,
        reader: &mut Reader,
        fields: &RequirementFields,
        assignment: &mut RequirementAssignment,
    ) {
        let beside =
            |name| fields.own.added(name).filter(|_| fields.of_relationship(name).is_none());
        assignment.properties.extend(reader.assignments(beside("properties")));
        assignment
            .interfaces
            .extend(reader.interfaces(beside("interfaces"), InterfaceOwner::Template));
    }
}

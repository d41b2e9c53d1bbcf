//! Alien4Cloud's DSL, which kept the forms of the drafts and added its own.

use toscope_base::TypeKind;
use toscope_base::diagnostic::Severity;
use toscope_yaml::{Entry, Name, Node};

use super::drafts;
use crate::dialect::{self, Dialect, Extension, ProfileFile, Tolerance, profile};
use crate::grammar::{
    Reader, RequirementAssignment, RequirementFields, ServiceTemplate, SpecialForms,
};
use crate::keynames::Availability::Unlisted;
use crate::keynames::V2Status::Absent;
use crate::keynames::shapes::{ARTIFACTS, BOOLEAN, TEXT, name, names};
use crate::keynames::{DefinitionKind as Kind, Keyname, KeynameChange, NameKind, add, docs, row};

pub static DSL: Dialect = Dialect {
    names: &["alien_dsl_2_0_0"],
    name_prefix: Some("alien_dsl_"),
    title: "Alien4Cloud DSL",
    extensions: &[&drafts::EXTENSION, &EXTENSION],
    profile: PROFILE,
    extra_functions: &["get_secret", "get_input_artifact"],
    tool_repositories: &[YORC],
    // Alien4Cloud asks for missing values when a topology is deployed.
    missing_property: Severity::Warning,
    untyped_scalars: true,
    refines: false,
    lifecycle_workflows: ["install", "uninstall"],
    archive_versions: dialect::V1_2.archive_versions,
    ..dialect::V1_3
};

/// The working draft that its early releases read.
pub static WD03: Dialect = Dialect {
    names: &["tosca_simple_yaml_1_0_0_wd03"],
    name_prefix: Some("tosca_simple_yaml_1_0_0_wd"),
    title: "TOSCA 1.0 draft 3",
    profile: profile![on 1.0: "alien.yaml", "alien-early.yaml"],
    bare_topology: true,
    ..DSL
};

/// Where the files come from that are imported in angle brackets.
const YORC: &str = "yorc";

/// Stands in for any release of its `tosca-normative-types`.
const PROFILE: &[ProfileFile] = profile![on 1.0: "alien.yaml"];

/// The profile that an import asks for by the name and the version of an archive, or as Yorc does.
pub fn imported_profile(import: &str) -> Option<&'static [ProfileFile]> {
    let is_archive = import.starts_with("tosca-normative-types") && import.contains(':');
    (is_archive || import == "<normative-types.yml>").then_some(PROFILE)
}

pub static EXTENSION: Extension = Extension {
    keynames: KEYNAMES,
    tolerates: &[
        Tolerance::FreeFormTriggers,
        Tolerance::FreeFormVersions,
        Tolerance::UndeclaredMappings,
        Tolerance::ExtendedPaths,
        Tolerance::NamedRelationships,
    ],
    hint_elsewhere: drafts::EXTENSION.hint_elsewhere,
};

const TAGS: Keyname =
    row("tags", Unlisted, Absent, TEXT, "Names and values for the editor, such as `icon`.");

#[rustfmt::skip]
const KEYNAMES: &[KeynameChange] = &[
    add(&[Kind::Repository], &[
        row("type", Unlisted, Absent, TEXT, docs::TYPE),
    ]),
    add(&[Kind::RequirementDefinition], &[
        row("capability_name", Unlisted, Absent, TEXT, "The name of the capability of the target."),
    ]),
    add(&[Kind::Operation], &[
        row("implementation_artifact", Unlisted, Absent, TEXT, docs::IMPLEMENTATION),
    ]),
    add(&[Kind::Artifact], &[
        row("archive_name", Unlisted, Absent, TEXT, "The archive that holds the file."),
        row("archive_version", Unlisted, Absent, TEXT,
            "The version of the archive that holds the file."),
    ]),
    add(&[Kind::Topology], &[
        TAGS,
        row("input_artifacts", Unlisted, Absent, TEXT, "Files that are passed in."),
    ]),
    add(&[Kind::Node], &[TAGS]),
    add(&[Kind::RequirementAssignment], &[
        row("type_requirement", Unlisted, Absent, TEXT,
            "The requirement that this relationship fulfils, where it has a name of its own."),
    ]),
    add(&[Kind::Group], &[
        row("policies", Unlisted, Absent, TEXT,
            "Rules for nodes and groups, such as where they run or when they scale."),
    ]),
    add(&[Kind::Step], &[
        row("node", Unlisted, Absent, name(NameKind::NodeOrGroup), docs::NODE)
            .read_as("target"),
        row("activity", Unlisted, Absent, TEXT, docs::ACTION)
            .read_as("activities"),
        row("on-success", Unlisted, Absent, names(NameKind::Step),
            "The steps that follow when this one succeeds.")
            .read_as("on_success"),
    ]),
    add(&[Kind::Type(TypeKind::Relationship)], &[
        row("valid_sources", Unlisted, Absent, TEXT,
            "The types that the relationship may start at."),
        row("artifacts", Unlisted, Absent, ARTIFACTS, docs::ARTIFACTS)
            .read_as("artifacts"),
    ]),
    add(&Kind::TYPES, &[
        row("abstract", Unlisted, Absent, BOOLEAN,
            "With `true`, a more specific type has to be chosen before deployment."),
        TAGS,
    ]),
    add(&[Kind::Property, Kind::Parameter], &[
        row("password", Unlisted, Absent, TEXT, "With `true`, the editor hides the value."),
    ]),
];

pub struct Alien4CloudForms;

impl SpecialForms for Alien4CloudForms {
    /// `<yorc-types.yml>` is a file that Yorc has built in.
    fn extend_file(&self, _: &mut Reader, _: &Node, template: &mut ServiceTemplate) {
        for import in &mut template.imports {
            let Some(file) = import.file.clone().filter(|it| imported_profile(it).is_none()) else {
                continue;
            };
            if let Some(inner) = file.strip_prefix('<').and_then(|it| it.strip_suffix('>')) {
                [import.file, import.repository] =
                    [inner, YORC].map(|it| Name::of(&Node::string(file.span(), it)));
            }
        }
    }

    /// The key names the relationship, and `type_requirement` its requirement.
    fn extend_requirement_assignment(
        &self,
        reader: &mut Reader,
        fields: &RequirementFields,
        assignment: &mut RequirementAssignment,
    ) {
        if let Some(name) = reader.name(fields.own.added("type_requirement")) {
            assignment.name = name;
        }
    }

    /// A relationship type may follow the node template and its member.
    fn mapped_member(&self, reader: &mut Reader, entry: &Entry) -> Option<Vec<Name>> {
        (entry.value.items()?.len() == 3).then(|| reader.names(Some(entry)))
    }
}

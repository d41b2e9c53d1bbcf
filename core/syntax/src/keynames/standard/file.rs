//! The keynames of a file, and of its imports, repositories and functions.

use toscope_base::TypeKind;

use super::docs;
use crate::keynames::kind::DefinitionKind as Kind;
use crate::keynames::row::Availability::{Nonstandard, Since};
use crate::keynames::row::V2Status::{Absent, Kept, Removed, Renamed, Tolerated};
use crate::keynames::row::{ALWAYS, row};
use crate::keynames::shape::{Item, NameKind};
use crate::keynames::shapes::{BOOLEAN, TEXT, TEXT_MAP, definition, definitions, list, map, name};
use crate::keynames::table::{KeynameTable, table};
use crate::standard_version::StandardVersion::{V1_2, V2_0};

#[rustfmt::skip]
pub(super) static FILE: KeynameTable = table("a service template", &[
    row("tosca_definitions_version", ALWAYS, Kept, name(NameKind::Version),
        "The version of TOSCA that the file is written in. It comes first."),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("metadata", ALWAYS, Kept, TEXT_MAP, docs::METADATA),
    row("imports", ALWAYS, Kept, list(Item::Definition(Kind::Import)),
        "Other files and profiles whose types this file uses."),
    row("topology_template", ALWAYS, Renamed("service_template"), definition(Kind::Topology),
        docs::TOPOLOGY_TEMPLATE),
    row("service_template", Since(V2_0), Kept, definition(Kind::Topology), docs::TOPOLOGY_TEMPLATE),
    row("profile", Since(V2_0), Kept, TEXT, docs::PROFILE),
    row("functions", Since(V2_0), Kept, definitions(NameKind::New, Kind::Function),
        docs::FUNCTIONS),
    row("node_types", ALWAYS, Kept, definitions(NameKind::New, Kind::Type(TypeKind::Node)),
        "Kinds of node, which node templates name as their `type`."),
    row("data_types", ALWAYS, Kept, definitions(NameKind::New, Kind::Type(TypeKind::Data)),
        "Kinds of value, with their fields or constraints."),
    row("capability_types", ALWAYS, Kept,
        definitions(NameKind::New, Kind::Type(TypeKind::Capability)),
        "Kinds of thing that a node can offer to others."),
    row("relationship_types", ALWAYS, Kept,
        definitions(NameKind::New, Kind::Type(TypeKind::Relationship)),
        "Kinds of link from a requirement to a capability."),
    row("interface_types", ALWAYS, Kept,
        definitions(NameKind::New, Kind::Type(TypeKind::Interface)),
        "Sets of operations that nodes and relationships can implement."),
    row("artifact_types", ALWAYS, Kept, definitions(NameKind::New, Kind::Type(TypeKind::Artifact)),
        "Kinds of file that nodes are deployed with."),
    row("group_types", ALWAYS, Kept, definitions(NameKind::New, Kind::Type(TypeKind::Group)),
        "Kinds of group, with the nodes that they may hold."),
    row("policy_types", ALWAYS, Kept, definitions(NameKind::New, Kind::Type(TypeKind::Policy)),
        "Kinds of policy, with the nodes that they may apply to."),
    row("repositories", ALWAYS, Kept, definitions(NameKind::New, Kind::Repository),
        "Named places that imports and artifacts are fetched from."),
    row("dsl_definitions", ALWAYS, Kept, map(NameKind::New, Item::Expression),
        "Anchored values for aliases to reuse. They mean nothing by themselves."),
    row("namespace", Since(V1_2),
        Removed("`profile` gives the file a name, and an import gives it a prefix"), TEXT,
        docs::NAMESPACE),
    row("tosca_default_namespace", Nonstandard, Absent, TEXT,
        "The namespace of the types that this file defines."),
    row("template_name", Nonstandard, Absent, TEXT,
        "The name of the template. The standard has it under `metadata`."),
    row("template_author", Nonstandard, Absent, TEXT,
        "Who wrote the template. The standard has it under `metadata`."),
    row("template_version", Nonstandard, Absent, TEXT,
        "The version of the template. The standard has it under `metadata`."),
])
.called_in_2_0("a TOSCA file");

#[rustfmt::skip]
pub(super) static IMPORT: KeynameTable = table("an import", &[
    row("file", ALWAYS, Renamed("url"), name(NameKind::File), docs::FILE),
    row("url", Since(V2_0), Kept, name(NameKind::File), docs::FILE),
    row("profile", Since(V2_0), Kept, name(NameKind::Profile), docs::PROFILE),
    row("repository", ALWAYS, Kept, name(NameKind::Repository), docs::REPOSITORY),
    row("namespace_prefix", ALWAYS, Renamed("namespace"), TEXT,
        "The prefix of the names that this import brings."),
    row("namespace", Since(V2_0), Kept, TEXT, docs::NAMESPACE),
    row("namespace_uri", ALWAYS, Removed("`namespace` gives the prefix, and there is no URI"), TEXT,
        "The namespace that the imported names are put in."),
    row("description", Nonstandard, Absent, TEXT, docs::DESCRIPTION),
])
.short_form(Item::Name(NameKind::File));

#[rustfmt::skip]
pub(super) static REPOSITORY: KeynameTable = table("a repository", &[
    row("url", ALWAYS, Kept, TEXT, docs::FILE),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("credential", ALWAYS, Tolerated("credentials are left to the orchestrator"), TEXT,
        "What it takes to sign in to the repository."),
    row("metadata", Nonstandard, Absent, TEXT_MAP, docs::METADATA),
])
.short_form(Item::Text);

#[rustfmt::skip]
pub(super) static FUNCTION: KeynameTable = table("a function definition", &[
    row("signatures", ALWAYS, Kept, list(Item::Definition(Kind::Signature)),
        "The ways in which the function can be called."),
    row("description", ALWAYS, Kept, TEXT, docs::DESCRIPTION),
    row("metadata", ALWAYS, Kept, TEXT_MAP, docs::METADATA),
]);

#[rustfmt::skip]
pub(super) static SIGNATURE: KeynameTable = table("a signature", &[
    row("arguments", ALWAYS, Kept, list(Item::Definition(Kind::Schema)),
        "The types of the arguments that have to be given."),
    row("optional_arguments", ALWAYS, Kept, list(Item::Definition(Kind::Schema)),
        "The types of the arguments that may follow."),
    row("variadic", ALWAYS, Kept, BOOLEAN, "With `true`, the last argument may be repeated."),
    row("result", ALWAYS, Kept, definition(Kind::Schema), "The type of what the function gives."),
    row("implementation", ALWAYS, Kept, definition(Kind::Implementation), docs::IMPLEMENTATION),
]);

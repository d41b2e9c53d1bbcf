//! Unfurl's service templates, which stand alone or inside the manifest of an ensemble.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_yaml::{Entry, Name, Node};

use crate::dialect::{self, Dialect, Extension, Tolerance, profile};
use crate::grammar::{
    Fields, Import, InterfaceDefinition, InterfaceOwner, NamedEntry, Reader, ServiceTemplate,
    SpecialForms, TopologyTemplate, TypeDefinition,
};
use crate::keynames::Availability::Unlisted;
use crate::keynames::V2Status::Absent;
use crate::keynames::shapes::{TEXT, TEXT_MAP};
use crate::keynames::{DefinitionKind as Kind, Keyname, KeynameChange, add, docs, row};

pub static DIALECT: Dialect = Dialect {
    names: &["tosca_simple_unfurl_1_0_0"],
    title: "Unfurl",
    extensions: &[&EXTENSION],
    extra_profile: profile!["unfurl.yaml"],
    extra_functions: &["get_env", "has_env"],
    expression_keys: &["eval", "q"],
    tool_types: &["unfurl.*"],
    tool_repositories: &["unfurl", "self", "spec", "project"],
    hides_references: true,
    // An ensemble or its environment may supply it.
    missing_property: Severity::Warning,
    ..dialect::V1_3
};

/// Whether `root` is the manifest of an ensemble, which needs no version line.
pub fn is_manifest(root: &Node) -> bool {
    let text = |key| root.get(key).and_then(Node::text).unwrap_or_default();
    text("apiVersion").starts_with("unfurl/") && matches!(text("kind"), "Ensemble" | "Manifest")
}

pub static EXTENSION: Extension = Extension {
    keynames: KEYNAMES,
    tolerates: &[
        Tolerance::DirectOperations,
        Tolerance::UntypedDefinitions,
        Tolerance::UndeclaredOperations,
        Tolerance::UndeclaredRequirements,
        Tolerance::UndeclaredPathMembers,
        Tolerance::AttributesAsProperties,
        Tolerance::RedefinedBuiltIns,
        Tolerance::AdditionalProperties,
        Tolerance::ImportedNodes,
        Tolerance::MergeDirectives,
        Tolerance::TemplateExpressions,
    ],
    hint_elsewhere: "only Unfurl has it",
};

const fn text(name: &'static str, documentation: &'static str) -> Keyname {
    row(name, Unlisted, Absent, TEXT, documentation)
}

const METADATA: Keyname =
    row("metadata", Unlisted, Absent, TEXT_MAP, "Names and values for Unfurl and other tools.");
const TITLE: Keyname = text("title", "What a form calls it.");
const DEFAULT_FOR: Keyname = text("default_for", "The targets for which this is the connection.");
const INTERFACES: Keyname = text("interfaces", docs::INTERFACES);
const ENTRY_STATE: Keyname = text("entry_state", "The state in which the operation may start.");
const INVOKE: Keyname = text("invoke", "Another operation that runs in its place.");

#[rustfmt::skip]
const KEYNAMES: &[KeynameChange] = &[
    add(&[Kind::File], &[
        text("types", "Types of any kind, which their parents tell."),
        text("decorators", "Changes to the node templates that an expression selects."),
        text("input_values", "Values for the inputs of the topology."),
    ]),
    add(&[Kind::Import], &[text("when", "The file is imported only if this holds.")]),
    add(&[Kind::Repository], &[METADATA, text("revision", "The branch, tag or commit to use.")]),
    add(&[Kind::Type(TypeKind::Artifact)], &[
        INTERFACES,
        text("attributes", "What is known of it once it is deployed."),
    ]),
    add(&[Kind::Type(TypeKind::Data)], &[text("type", "The primitive type of its values.")]),
    add(&[Kind::Property, Kind::Attribute, Kind::Parameter], &[TITLE]),
    add(&[Kind::Attribute, Kind::Schema, Kind::CapabilityDefinition], &[METADATA]),
    add(&[Kind::Attribute], &[text("required", "With `false`, it may have no value.")]),
    add(&[Kind::RequirementDefinition, Kind::RequirementAssignment], &[
        METADATA,
        TITLE,
        text("description", "What it is for."),
    ]),
    add(&[Kind::CapabilityAssignment], &[text("type", docs::TYPE)]),
    add(&[Kind::Node], &[text("imported", "The node of another ensemble that it stands for.")]),
    add(&[Kind::RelationshipTemplate], &[DEFAULT_FOR]),
    add(&[Kind::AssignedRelationship], &[DEFAULT_FOR, METADATA]),
    add(&[Kind::NodeFilter], &[
        text("match", "Expressions that select the target."),
        text("requirements", "Constraints on the requirements of the target."),
    ]),
    add(&[Kind::Substitution], &[text("node", "The node template that stands for the whole.")]),
    add(&[Kind::Interface], &[
        text("requirements", "The connections that its operations need."),
        text("implementation", docs::IMPLEMENTATION),
        text("outputs", "The attributes in which results are kept."),
    ]),
    add(&[Kind::Operation], &[
        METADATA,
        ENTRY_STATE,
        INVOKE,
        text("outputs", "The attributes in which results are kept."),
    ]),
    add(&[Kind::Implementation], &[
        ENTRY_STATE,
        INVOKE,
        text("className", "The Python class that runs the operation."),
        text("environment", "The environment variables of the operation."),
        text("operation_host", "Where it runs: a keyword, or a node template."),
        text("preConditions", "What has to hold before it runs."),
    ]),
    add(&[Kind::Artifact], &[
        METADATA,
        INTERFACES,
        text("contents", "The text of the file."),
        text("dependencies", "The artifacts that it needs."),
        text("intent", "What is to be done with it."),
        text("order", "Its place among the artifacts that are deployed."),
        text("permissions", "The mode of the deployed file."),
        text("target", "The node on which it is deployed."),
    ]),
];

pub struct UnfurlForms;

impl SpecialForms for UnfurlForms {
    fn path_to_template(&self, root: &Node) -> Option<&'static [&'static str]> {
        is_manifest(root).then_some(&["spec", "service_template"])
    }

    /// `defaults` holds what all operations share, and is no interface.
    fn interface(
        &self,
        _: &mut Reader,
        named: &NamedEntry,
        _: InterfaceOwner,
    ) -> Option<InterfaceDefinition> {
        (named.name.as_str() == "defaults").then(|| InterfaceDefinition::empty(named.name.clone()))
    }

    /// Of several parents, the first counts.
    fn listed_types(
        &self,
        reader: &mut Reader,
        entry: &Entry,
        _: TypeKind,
    ) -> Option<Option<Name>> {
        let is_parent = entry.key.text() == Some("derived_from");
        is_parent.then(|| reader.names(Some(entry)).into_iter().next())
    }

    /// A type may have more members than toscope sees: those of further parents, those of a
    /// primitive `type`, or any at all.
    fn extend_types(&self, _: &mut Reader, _: &Fields, types: &mut Vec<Arc<TypeDefinition>>) {
        for definition in types.iter_mut().filter_map(Arc::get_mut) {
            let body = &definition.body;
            definition.has_errors |=
                body.get("derived_from").is_some_and(|it| it.items().is_some())
                    || body.get("type").is_some()
                    || DIALECT.takes_any_property(body)
                    || body.entries().unwrap_or_default().iter().any(|it| is_merged(&it.value));
        }
    }

    fn extend_topology(&self, _: &mut Reader, fields: &Fields, topology: &mut TopologyTemplate) {
        let mut sections = ["inputs", "node_templates"].into_iter().filter_map(|it| fields.get(it));
        topology.has_errors |= sections.any(|it| is_merged(&it.value));
    }

    fn extend_file(&self, reader: &mut Reader, root: &Node, template: &mut ServiceTemplate) {
        let of_any_kind = root.entry("types").filter(|it| !it.value.is_null());
        for entry in of_any_kind.into_iter().chain(first_directive(root)) {
            let key = entry.key.text().unwrap_or_default().split(['/', ' ']).next();
            let what = if key == Some("types") { "`types`" } else { "merge directives" };
            let message = format!("toscope does not read {what}");
            let warning = Diagnostic::warning(Rule::NotChecked, entry.key.span(), message);
            reader
                .report(warning.hint("what Unfurl takes from there is neither drawn nor checked"));
        }
        // They may bring any type, as an import does that is not at hand.
        let mut sections = TypeKind::ALL.into_iter().filter_map(|it| root.get(it.section()));
        if of_any_kind.is_some() || is_merged(root) || sections.any(is_merged) {
            let unknown = Import { file: None, is_profile: false, repository: None, prefix: None };
            template.imports.push(unknown);
        }
        if let Some(topology) = template.topology.as_mut().and_then(Arc::get_mut) {
            topology.has_errors |= is_merged(root);
        }
    }
}

fn is_merged(map: &Node) -> bool {
    map.entries().unwrap_or_default().iter().any(|it| DIALECT.is_merge_directive(&it.key))
}

fn first_directive(node: &Node) -> Option<&Entry> {
    let items = node.items().filter(|_| node.alias_target().is_none()).unwrap_or_default();
    let mut entries = node.written_entries().unwrap_or_default().iter();
    let found = entries.find_map(|entry| match DIALECT.is_merge_directive(&entry.key) {
        true => Some(entry),
        false => first_directive(&entry.value),
    });
    found.or_else(|| items.iter().find_map(first_directive))
}

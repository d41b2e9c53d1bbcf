//! Reads the top level of a blueprint: its types, its plugins and its topology.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Node};

use super::definitions::definitions;
use super::imports::imports;
use super::keynames::{CAPABILITY, OUTPUT, PLUGIN, PLUGIN_PROPERTY, TRIGGER_TYPE};
use super::nodes::node_template;
use super::operations::{interfaces, mapped, workflow};
use super::policies::{group, scaling_policy};
use super::settings::settings;
use super::values::{fields, fields_of, string};
use super::yaml::check_ascii;
use crate::dialect::Tolerance;
use crate::grammar::{
    BlueprintSections, Declarations, Fields, InterfaceOwner, NamedEntry, OperationDefinition,
    Plugin, PropertyDefinition, Reader, SchemaDefinition, ServiceTemplate, SpecialForms,
    TopologyTemplate, TypeDefinition,
};
use crate::keynames::DefinitionKind;

const KINDS: [TypeKind; 4] =
    [TypeKind::Data, TypeKind::Relationship, TypeKind::Node, TypeKind::Policy];

/// A file with none of these is a plugin's, or holds only types.
const TOPOLOGY: [&str; 6] =
    ["inputs", "node_templates", "outputs", "capabilities", "groups", "policies"];

pub struct BlueprintForms;

impl SpecialForms for BlueprintForms {
    fn file(&self, reader: &mut Reader, root: &Node) -> Option<ServiceTemplate> {
        root.entries()?;
        let (dialect, start) = (reader.dialect, reader.file.span(0..0));
        if !dialect.tolerates(Tolerance::UnicodeStrings) {
            check_ascii(reader, root);
        }
        let file = fields_of(reader, start, root, DefinitionKind::File);
        file.get("metadata").into_iter().for_each(|it| reader.metadata(it));
        let mut types = Vec::new();
        for kind in KINDS {
            let named = reader.map(file.get(dialect.section_of(kind))).into_iter();
            types.extend(named.map(|it| Arc::new(type_definition(reader, kind, it))));
        }
        let topology = topology(reader, &file);
        let has_topology = TOPOLOGY.iter().any(|it| file.written(it).is_some());
        Some(ServiceTemplate {
            dialect,
            template_version: None,
            repositories: Vec::new(),
            imports: imports(reader, file.get("imports")),
            types,
            functions: Vec::new(),
            declarations: Declarations {
                plugins: each(reader, file.get("plugins"), plugin),
                workflows: each(reader, file.get("workflows"), workflow),
                policy_triggers: each(reader, file.get("policy_triggers"), policy_trigger),
            },
            topology: has_topology.then(|| topology.into()),
            has_errors: KINDS.iter().any(|kind| !file.is_map(dialect.section_of(*kind))),
            references: std::mem::take(&mut reader.references),
            problems: std::mem::take(&mut reader.problems).into_uncut(),
        })
    }
}

fn each<T>(
    reader: &mut Reader,
    section: Option<&Entry>,
    mut read: impl FnMut(&mut Reader, NamedEntry) -> T,
) -> Vec<T> {
    reader.map(section).into_iter().map(|named| read(reader, named)).collect()
}

fn topology(reader: &mut Reader, file: &Fields) -> TopologyTemplate {
    let mut group_policies = Vec::new();
    let is_unreadable = |name| file.get(name).is_some_and(|it| it.value.scalar().is_some());
    TopologyTemplate {
        has_errors: file.has_errors || is_unreadable("inputs") || is_unreadable("node_templates"),
        inputs: definitions(reader, file.get("inputs"), DefinitionKind::Parameter),
        nodes: each(reader, file.get("node_templates"), |it, named| {
            node_template(it, named).into()
        }),
        groups: each(reader, file.get("groups"), |it, named| group(it, named, &mut group_policies)),
        policies: each(reader, file.get("policies"), scaling_policy),
        outputs: each(reader, file.get("outputs"), |it, named| output(it, named, OUTPUT)),
        blueprint: BlueprintSections {
            capabilities: each(reader, file.get("capabilities"), |it, named| {
                output(it, named, CAPABILITY)
            }),
            group_policies,
            settings: settings(reader, file),
        },
        ..TopologyTemplate::default()
    }
}

fn output(reader: &mut Reader, named: NamedEntry, kind: DefinitionKind) -> Arc<PropertyDefinition> {
    let fields = fields(reader, named.entry, kind);
    Arc::new(PropertyDefinition {
        name: named.name,
        schema: SchemaDefinition::default(),
        description: string(&fields, "description"),
        required: None,
        default: None,
        value: reader.required(&fields, "value").map(|it| it.value.clone()),
        mapping: None,
        bare: false,
        has_errors: fields.has_errors,
    })
}

fn type_definition(reader: &mut Reader, kind: TypeKind, named: NamedEntry) -> TypeDefinition {
    let NamedEntry { name, entry, .. } = named;
    let fields = fields(reader, entry, DefinitionKind::Type(kind));
    reader.required(&fields, "source");
    if kind == TypeKind::Data && reader.dialect.primitive_named(&name).is_some() {
        let message = format!("`{name}` is a primitive type, and cannot be defined again");
        reader.report(Diagnostic::error(Rule::ReservedName, name.span(), message));
    }
    let derived_from = reader.type_name(fields.get("derived_from"), kind);
    TypeDefinition {
        kind,
        name,
        body: entry.value.clone(),
        has_errors: fields.has_errors
            || fields.get("derived_from").is_some() && derived_from.is_none()
            || !fields.is_map("properties"),
        derived_from,
        version: fields.value("version"),
        description: string(&fields, "description"),
        properties: definitions(reader, fields.get("properties"), DefinitionKind::Property),
        attributes: definitions(
            reader,
            fields.get("runtime_properties"),
            DefinitionKind::Attribute,
        ),
        capabilities: Vec::new(),
        requirements: Vec::new(),
        interfaces: interfaces(reader, &fields, InterfaceOwner::Type),
        artifacts: Vec::new(),
        schema: SchemaDefinition::default(),
        interface: None,
        valid_types: None,
        restrictions: Default::default(),
        scalar: None,
        triggers: Vec::new(),
    }
}

fn plugin(reader: &mut Reader, NamedEntry { name, entry, .. }: NamedEntry) -> Plugin {
    let fields = fields(reader, entry, PLUGIN);
    reader.required(&fields, "executor");
    definitions(reader, fields.get("properties"), PLUGIN_PROPERTY);
    let is_installed =
        fields.get("install").is_none_or(|it| it.value.as_yaml_1_1_bool() == Some(true));
    let has_origin = fields.get("source").or(fields.get("package_name")).is_some();
    if is_installed && !has_origin && !fields.has_errors {
        let message = format!("the plugin `{name}` needs a `source` or a `package_name`");
        let error = Diagnostic::error(Rule::MissingKeyname, name.span(), message);
        reader.report(error.hint("`install: false` says that it is installed already"));
    }
    Plugin { name, executor: string(&fields, "executor") }
}

fn policy_trigger(reader: &mut Reader, named: NamedEntry) -> OperationDefinition {
    let fields = fields(reader, named.entry, TRIGGER_TYPE);
    reader.required(&fields, "source");
    let parameters = definitions(reader, fields.get("parameters"), DefinitionKind::Property);
    OperationDefinition {
        has_errors: fields.has_errors,
        ..mapped(named.name, string(&fields, "source"), parameters)
    }
}

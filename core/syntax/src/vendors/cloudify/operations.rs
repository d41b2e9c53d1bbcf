//! Reads interfaces and their operations, and the workflows, which are mapped as operations are.

use std::sync::Arc;

use toscope_yaml::Name;

use super::definitions::definitions;
use super::keynames::{AVAILABILITY, WORKFLOW_PARAMETER};
use super::values::{fields, implied_name, integer, seconds, string};
use crate::grammar::{
    ArtifactDefinition, Fields, InterfaceDefinition, InterfaceOwner, NamedEntry,
    OperationDefinition, PropertyDefinition, Reader,
};
use crate::keynames::DefinitionKind;

/// Both ends of a relationship may have an interface of one name, so the end is part of its name.
const SECTIONS: [(&str, &str); 3] =
    [("interfaces", ""), ("source_interfaces", "source:"), ("target_interfaces", "target:")];

pub fn interfaces(
    reader: &mut Reader,
    fields: &Fields,
    owner: InterfaceOwner,
) -> Vec<Arc<InterfaceDefinition>> {
    let mut interfaces = Vec::new();
    for (keyname, end) in SECTIONS {
        for NamedEntry { name, entry, .. } in reader.map(fields.get(keyname)) {
            let named = reader.map(Some(entry).filter(|it| !it.value.is_null()));
            let operations = named.into_iter().map(|it| operation(reader, it, owner).into());
            let of_end = (!end.is_empty()).then(|| format!("{end}{}", name.as_str()));
            let name = of_end.and_then(|it| implied_name(name.span(), &it)).unwrap_or(name);
            let operations = operations.collect();
            interfaces.push(InterfaceDefinition { operations, ..InterfaceDefinition::empty(name) });
        }
    }
    interfaces.into_iter().map(Arc::new).collect()
}

fn operation(reader: &mut Reader, named: NamedEntry, owner: InterfaceOwner) -> OperationDefinition {
    if named.entry.value.is_string() {
        return mapped(named.name, Name::of(&named.entry.value), Vec::new());
    }
    let fields = fields(reader, named.entry, DefinitionKind::Operation);
    integer(reader, fields.get("max_retries"), -1);
    seconds(reader, fields.get("retry_interval"));
    seconds(reader, fields.get("timeout"));
    let inputs = if owner == InterfaceOwner::Template {
        let assignments = reader.assignments(fields.get("inputs")).into_iter();
        assignments.map(|it| PropertyDefinition::bare(it.name, it.value).into()).collect()
    } else {
        definitions(reader, fields.get("inputs"), DefinitionKind::Parameter)
    };
    OperationDefinition {
        host: string(&fields, "executor"),
        has_errors: fields.has_errors || !fields.is_map("inputs"),
        ..mapped(named.name, reader.text(fields.get("implementation")), inputs)
    }
}

pub fn workflow(reader: &mut Reader, named: NamedEntry) -> OperationDefinition {
    if named.entry.value.is_string() {
        return mapped(named.name, Name::of(&named.entry.value), Vec::new());
    }
    let own = fields(reader, named.entry, DefinitionKind::Workflow);
    reader.required(&own, "mapping");
    if let Some(rules) = own.get("availability_rules") {
        let rules = fields(reader, rules, AVAILABILITY);
        reader.names(rules.get("node_types_required"));
    }
    let parameters = definitions(reader, own.get("parameters"), WORKFLOW_PARAMETER);
    mapped(named.name, string(&own, "mapping"), parameters)
}

/// `mapping` is a task of a plugin, or a script: its path, its URL or its text.
pub fn mapped(
    name: Name,
    mapping: Option<Name>,
    inputs: Vec<Arc<PropertyDefinition>>,
) -> OperationDefinition {
    let artifact = |name| ArtifactDefinition {
        name,
        type_name: None,
        file: None,
        repository: None,
        properties: Vec::new(),
        missing_keyname: None,
    };
    OperationDefinition {
        name,
        notification: false,
        inputs,
        outputs: Vec::new(),
        output_definitions: Vec::new(),
        implementation: mapping.filter(|it| !it.is_empty()).map(artifact).into_iter().collect(),
        host: None,
        has_errors: false,
    }
}

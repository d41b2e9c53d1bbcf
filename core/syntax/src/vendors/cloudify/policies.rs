//! Reads groups with their policies and triggers, and the policies that scale groups.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, closest};
use toscope_yaml::{Name, Suggest};

use super::keynames::{GROUP_POLICY, SCALING_POLICY};
use super::nodes::scaling;
use super::values::{fields, string};
use crate::grammar::{Fields, Group, GroupPolicy, NamedEntry, Policy, PolicyTrigger, Reader};
use crate::keynames::DefinitionKind;

pub fn group(reader: &mut Reader, named: NamedEntry, policies: &mut Vec<GroupPolicy>) -> Group {
    let fields = fields(reader, named.entry, DefinitionKind::Group);
    let own = reader.map(fields.get("policies")).into_iter();
    policies.extend(own.map(|it| group_policy(reader, &named.name, it)));
    Group {
        name: named.name,
        type_name: None,
        properties: Vec::new(),
        attributes: Vec::new(),
        members: some_names(reader, &fields, "members"),
        interfaces: Vec::new(),
        has_errors: fields.has_errors,
    }
}

fn group_policy(reader: &mut Reader, group: &Name, named: NamedEntry) -> GroupPolicy {
    let fields = fields(reader, named.entry, GROUP_POLICY);
    let type_name = reader.required(&fields, "type");
    let policy = Policy {
        name: named.name,
        type_name: reader.type_name(type_name, TypeKind::Policy),
        properties: reader.assignments(fields.get("properties")),
        targets: Vec::new(),
        triggers: Vec::new(),
        has_errors: fields.has_errors || !fields.is_map("properties"),
    };
    let triggers = reader.map(fields.get("triggers")).into_iter().map(|it| trigger(reader, it));
    GroupPolicy { group: group.clone(), policy, triggers: triggers.collect() }
}

fn trigger(reader: &mut Reader, named: NamedEntry) -> PolicyTrigger {
    let fields = fields(reader, named.entry, DefinitionKind::Trigger);
    reader.required(&fields, "type");
    PolicyTrigger {
        name: named.name,
        type_name: string(&fields, "type"),
        parameters: reader.assignments(fields.get("parameters")),
        has_errors: fields.has_errors || !fields.is_map("parameters"),
    }
}

pub fn scaling_policy(reader: &mut Reader, named: NamedEntry) -> Policy {
    let fields = fields(reader, named.entry, DefinitionKind::Policy);
    let type_name = reader.required(&fields, "type");
    let type_name = reader.name(type_name);
    let known = [SCALING_POLICY, "nativeedge.policies.scaling"];
    if let Some(name) = type_name.as_ref().filter(|it| !known.contains(&it.as_str())) {
        let message = format!("`policies` are of type `{SCALING_POLICY}`, and not `{name}`");
        let error = Diagnostic::error(Rule::UnknownType, name.span(), message);
        reader.report(match closest(name, known) {
            Some(meant) => error.suggest(name, meant),
            None => error.hint("any other policy stands under the `policies` of its group"),
        });
    }
    Policy {
        name: named.name,
        type_name,
        properties: scaling(reader, fields.get("properties")),
        targets: some_names(reader, &fields, "targets"),
        triggers: Vec::new(),
        has_errors: fields.has_errors,
    }
}

/// A list that has to be there, and may not be empty.
fn some_names(reader: &mut Reader, fields: &Fields, keyname: &str) -> Vec<Name> {
    let entry = reader.required(fields, keyname);
    if let Some(empty) = entry.filter(|it| it.value.items().is_some_and(<[_]>::is_empty)) {
        let message = format!("`{keyname}` needs at least one name");
        reader.report(Diagnostic::error(Rule::WrongShape, empty.value.span(), message));
    }
    reader.names(entry)
}

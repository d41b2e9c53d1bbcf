//! Reads node templates, with their relationships and the number of their instances.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Name, Node};

use super::keynames::{INSTANCES, NODE_CAPABILITIES, SCALABLE, SCALING};
use super::operations::interfaces;
use super::values::{fields, fields_of, implied_name, integer};
use crate::grammar::{
    Assignment, Call, CapabilityAssignment, Fields, InterfaceOwner, NamedEntry, Reader,
    RequirementAssignment, Template,
};
use crate::keynames::DefinitionKind;

pub fn node_template(reader: &mut Reader, named: NamedEntry) -> Template {
    let fields = fields(reader, named.entry, DefinitionKind::Node);
    // It may add to a node of another file. Whether it does is known once the files are merged.
    let is_extension =
        named.entry.value.only_entry().is_some_and(|it| it.key.text() == Some("relationships"));
    let type_name = if is_extension { None } else { reader.required(&fields, "type") };
    let scalable = scalable(reader, &fields);
    let by_default = scalable.as_ref().and_then(|it| {
        Assignment::find(&it.properties, "default_instances").map(|it| it.value.clone())
    });
    let relationships = reader.items(fields.get("relationships")).iter();
    Template {
        span: named.span(),
        weight: named.entry.value.weight(),
        name: named.name,
        type_name: reader.type_name(type_name, TypeKind::Node),
        copy: None,
        description: None,
        directives: Vec::new(),
        is_conditional: false,
        properties: reader.assignments(fields.get("properties")),
        attributes: Vec::new(),
        capabilities: scalable.into_iter().collect(),
        requirements: relationships.filter_map(|it| relationship(reader, it)).collect(),
        interfaces: interfaces(reader, &fields, InterfaceOwner::Template),
        artifacts: Vec::new(),
        node_filter: None,
        count: instances(reader, &fields).or(by_default),
        occurrences: None,
        has_errors: fields.has_errors || !fields.is_map("properties"),
    }
}

/// It has no name, and so goes by the last part of that of its type.
fn relationship(reader: &mut Reader, item: &Node) -> Option<RequirementAssignment> {
    let owner = item.entries().and_then(<[_]>::first).map_or(item.span(), |it| it.key.span());
    let fields = fields_of(reader, owner, item, DefinitionKind::RequirementAssignment);
    let [type_name, target] = ["type", "target"].map(|it| reader.required(&fields, it));
    let relationship = reader.type_name(type_name, TypeKind::Relationship);
    let name = match &relationship {
        Some(it) => implied_name(it.span(), it.rsplit('.').next()?),
        None => implied_name(owner, "relationship"),
    };
    let (properties, interfaces) = (
        reader.assignments(fields.get("properties")),
        interfaces(reader, &fields, InterfaceOwner::Template),
    );
    Some(RequirementAssignment {
        name: name?,
        span: item.span(),
        // No orchestrator looks for a target, so without one there is nothing to draw.
        node: Some(reader.name(target)?),
        node_index: None,
        capability: None,
        has_errors: fields.has_errors || !fields.is_map("properties") || relationship.is_none(),
        relationship,
        properties,
        attributes: Vec::new(),
        interfaces,
        node_filter: None,
        occurrences: None,
        count: None,
        optional: false,
        allocation: Vec::new(),
        directives: Vec::new(),
        is_conditional: false,
    })
}

fn instances(reader: &mut Reader, node: &Fields) -> Option<Node> {
    let entry = node.get("instances")?;
    if let Some(newer) = node.get("capabilities") {
        let message = "a node template has `instances` or `capabilities`, not both";
        let error = Diagnostic::error(Rule::MisplacedKeyname, entry.key.span(), message);
        reader.report(error.hint_at(newer.key.span(), "this has taken its place"));
    }
    let fields = fields(reader, entry, INSTANCES);
    let deploy = reader.required(&fields, "deploy");
    integer(reader, deploy, 0).and(fields.value("deploy"))
}

fn scalable(reader: &mut Reader, node: &Fields) -> Option<CapabilityAssignment> {
    let entry = fields(reader, node.get("capabilities")?, NODE_CAPABILITIES).get("scalable")?;
    let fields = fields(reader, entry, SCALABLE);
    Some(CapabilityAssignment {
        name: Name::of(&entry.key)?,
        properties: scaling(reader, fields.get("properties")),
        attributes: Vec::new(),
        occurrences: None,
        directives: Vec::new(),
        has_errors: fields.has_errors,
    })
}

/// The number of instances of a node or a group, and its bounds. Those with a mistake are left out.
pub fn scaling(reader: &mut Reader, section: Option<&Entry>) -> Vec<Assignment> {
    let Some(section) = section else { return Vec::new() };
    let (fields, mut sound) = (fields(reader, section, SCALING), Vec::new());
    let mut number = |keyname, least| {
        let entry = fields.get(keyname)?;
        let is_unbounded = least == 1 && matches!(entry.value.text(), Some("UNBOUNDED" | "-1"));
        let value = match is_unbounded || Call::is_meant(&entry.value, reader.dialect) {
            true => None,
            false => Some(integer(reader, Some(entry), least)?),
        };
        sound.extend(Assignment::of(entry));
        Some((value?, entry.value.span(), keyname))
    };
    let [least, default, most] =
        [("min_instances", 0), ("default_instances", 0), ("max_instances", 1)]
            .map(|(keyname, least)| number(keyname, least));
    let is_implied = fields.get("default_instances").is_none() && !fields.has_errors;
    let implied = least.filter(|_| is_implied).map(|it| (1, it.1, "default_instances"));
    let pairs = [least.zip(most), least.zip(default.or(implied)), default.zip(most)];
    if let Some((low, high)) = pairs.into_iter().flatten().find(|(low, high)| low.0 > high.0) {
        let message =
            format!("`{}` is {}, and so more than `{}`, {}", low.2, low.0, high.2, high.0);
        reader.report(Diagnostic::error(Rule::InvalidOccurrences, low.1, message));
    }
    sound
}

//! Lowers what ONAP writes in its own way to the standard's definitions.

use std::collections::BTreeMap;
use std::sync::Arc;

use toscope_base::{ItemKind, TypeKind};
use toscope_yaml::{Entry, Name, Node};

use super::marks::members;
use crate::dialect::Tolerance;
use crate::grammar::{
    Annotation, Assignment, Fields, Mapping, NamedEntry, PropertyDefinition, Reader, RepeatedName,
    SpecialForms, TopologyTemplate, TypeDefinition,
};
use crate::keynames::DefinitionKind;

pub struct OnapForms;

impl SpecialForms for OnapForms {
    /// An annotation type has only properties, as a data type does.
    fn extend_types(
        &self,
        reader: &mut Reader,
        fields: &Fields,
        types: &mut Vec<Arc<TypeDefinition>>,
    ) {
        for named in reader.map(fields.added("annotation_types")) {
            types.push(reader.type_definition(TypeKind::Data, named).into());
        }
        for definition in types {
            let name = definition.body.get("name").and_then(Name::of);
            if let Some(name) = name.filter(|it| *it == definition.name) {
                reader.refer(&name, definition.kind, false);
            }
        }
    }

    /// SDC writes `{}` where a property has no default, whatever its type.
    fn extend_property(&self, reader: &mut Reader, property: &mut PropertyDefinition) {
        let is_map = property.schema.type_name.as_deref() == Some("map");
        if reader.dialect.tolerates(Tolerance::ExportHabits) && !is_map {
            property.default.take_if(|it| it.entries().is_some_and(<[_]>::is_empty));
        }
    }

    fn extend_topology(
        &self,
        reader: &mut Reader,
        fields: &Fields,
        topology: &mut TopologyTemplate,
    ) {
        let section = |name| members(fields.get(name).map(|it| &it.value));
        for input in section("inputs") {
            let entry = input.value.entry("annotations").filter(|it| !it.value.is_null());
            for named in reader.map(entry) {
                topology.annotations.push(annotation(reader, named));
            }
        }
        note_type_versions(reader, section("node_templates").chain(section("policies")));
        topology.repeated_names = section("node_templates")
            .flat_map(names_in_node)
            .chain(section("policies").flat_map(names_in_policy))
            .map(|(kind, name)| RepeatedName { kind, written: name.clone(), meant: name })
            .collect();
        if reader.dialect.tolerates(Tolerance::ExportHabits) {
            find_mapped_nodes(topology);
            let properties = topology.policies.iter_mut().flat_map(|it| &mut it.properties);
            properties.for_each(unwrap_value);
        }
    }
}

fn annotation(reader: &mut Reader, named: NamedEntry) -> Annotation {
    let fields = reader.fields(named.entry, DefinitionKind::Annotation);
    reader.description(&fields);
    let type_name = reader.required(&fields, "type");
    Annotation {
        name: named.name,
        type_name: reader.type_name(type_name, TypeKind::Data),
        properties: reader.assignments(fields.get("properties")),
    }
}

/// Gives the `type` of each template its `type_version`.
fn note_type_versions<'n>(reader: &mut Reader, templates: impl Iterator<Item = &'n Entry>) {
    let wanted = |Entry { value, .. }: &Entry| {
        // It is what ONAP Policy writes for no version.
        let version = Name::of(value.get("type_version")?).filter(|it| it.as_str() != "0.0.0")?;
        Some((value.get("type")?.span().start, version))
    };
    let versions: BTreeMap<_, _> = templates.filter_map(wanted).collect();
    for reference in &mut reader.references {
        reference.version = versions.get(&reference.name.span().start).cloned();
    }
}

/// Its own name, and those of the `elements` of an automation composition.
fn names_in_node(node: &Entry) -> impl Iterator<Item = (ItemKind, Name)> {
    let own = node.value.get("name").filter(|it| it.text() == node.key.text());
    let elements = node.value.get("properties").and_then(|it| it.get("elements")?.items());
    let elements = elements.into_iter().flatten().filter_map(|it| it.get("name"));
    own.into_iter().chain(elements).filter_map(Name::of).map(|name| (ItemKind::Node, name))
}

fn names_in_policy(policy: &Entry) -> impl Iterator<Item = (ItemKind, Name)> {
    let id = policy.value.get("metadata").and_then(|it| it.get("policy-id"));
    let own = [policy.value.get("name"), id].into_iter().flatten();
    let own = own.filter(|it| it.text() == policy.key.text());
    own.filter_map(Name::of).map(|name| (ItemKind::Policy, name))
}

/// SDC's releases name the node template of a mapping in several ways, and map to groups too.
fn find_mapped_nodes(topology: &mut TopologyTemplate) {
    let Some(mappings) = &mut topology.substitution_mappings else { return };
    let nodes = by_spelling(topology.nodes.iter().map(|it| &it.name));
    let groups = by_spelling(topology.groups.iter().map(|it| &it.name));
    for Mapping { name, path, .. } in
        mappings.capabilities.iter_mut().chain(&mut mappings.requirements)
    {
        let Some(written) = path.first().cloned() else { continue };
        // `vf0.server.os` may map to `[server, server.os]`, and mean the `server` within `VF 0`.
        let outer = || {
            let (outer, inner) = name.split_once('.')?;
            let nested = normalized(&written);
            inner.split('.').any(|it| it == nested).then(|| nodes.get(outer))?
        };
        let (kind, meant) = match (nodes.get(&*written), groups.get(&*written)) {
            (Some(&node), _) if *node == written => continue,
            (None, Some(&group)) => {
                path.clear();
                (ItemKind::Group, group)
            }
            (node, _) => {
                let Some(&node) = node.or_else(outer) else { continue };
                path[0] = Name::of(&Node::string(written.span(), node)).unwrap_or(written.clone());
                (ItemKind::Node, node)
            }
        };
        topology.repeated_names.push(RepeatedName { kind, written, meant: meant.clone() });
    }
}

fn by_spelling<'n>(names: impl Iterator<Item = &'n Name> + Clone) -> BTreeMap<String, &'n Name> {
    // A template that has the very name comes last, and so wins.
    let loose = names.clone().map(|it| (normalized(it), it));
    loose.chain(names.map(|it| (it.as_str().into(), it))).collect()
}

/// `myvnf0` for `My-VNF 0`.
fn normalized(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '.'], "")
}

/// Early releases of SDC write the property of a policy as a definition with a `value`.
fn unwrap_value(Assignment { value, .. }: &mut Assignment) {
    let is_wrapped = value.entries().is_some_and(|it| it.len() == 2) && value.get("type").is_some();
    if let Some(inner) = value.get("value").filter(|_| is_wrapped).cloned() {
        *value = inner;
    }
}

//! The rows in the box of a type: the members that it defines or refines itself.

use toscope_base::TypeKind;
use toscope_model::types::{Property, Requirement, Schema, Type, TypeId, Types, short_name};
use toscope_syntax::grammar::{InterfaceDefinition, TypeDefinition};
use toscope_yaml::Name;

use super::links::{is_root, own};
use crate::class::{Compartment, CompartmentKind, Row};

pub(super) fn compartments(types: &Types, id: TypeId) -> Vec<Compartment> {
    use CompartmentKind::*;
    let ty = &types[id];
    let Some(definition) = &ty.definition else { return Vec::new() };
    let value = |it: &Property| row(it.name(), schema_name(types, &it.schema));
    let property = |it: &Property| match it.required {
        true => value(it),
        false => Row { name: format!("{}?", it.name().as_str()), ..value(it) },
    };
    let capabilities = definition.capabilities.iter().map(|it| {
        let resolved = ty.capabilities.get(&it.name).map(|it| it.ty);
        row(&it.name, type_name(types, resolved, it.type_name.as_ref()))
    });
    let requirements = definition.requirements.iter().filter_map(|it| {
        Some(row(&it.name, wanted(types, ty.requirements.get(&it.name)?, it.capability.as_ref())))
    });
    let inputs = definition.interface.iter().flat_map(|it| own(&it.inputs, &ty.inputs));
    let artifacts = definition.artifacts.iter();
    let artifacts =
        artifacts.map(|it| row(&it.name, type_name(types, None, it.type_name.as_ref())));
    let valid = definition.valid_types.iter().flatten().map(|it| row(short_name(it), ""));
    let of_valid = match definition.kind {
        TypeKind::Capability => Sources,
        TypeKind::Group => Members,
        _ => Targets,
    };
    let all: [(_, Vec<_>); 8] = [
        (Properties, own(&definition.properties, &ty.properties).map(property).collect()),
        (Attributes, own(&definition.attributes, &ty.attributes).map(value).collect()),
        (Capabilities, capabilities.collect()),
        (Requirements, requirements.collect()),
        (Inputs, inputs.map(property).collect()),
        (Operations, operations(types, ty, definition)),
        (Artifacts, artifacts.collect()),
        (of_valid, valid.collect()),
    ];
    let filled = all.into_iter().filter(|(_, rows)| !rows.is_empty());
    filled.map(|(kind, rows)| Compartment { kind, rows, more: 0 }).collect()
}

/// For a box with no line to its parent. That a type derives from the standard's root goes without saying.
pub(super) fn parent_compartment(types: &Types, id: TypeId) -> Option<Compartment> {
    let ty = &types[id];
    let written = ty.definition.as_ref()?.derived_from.as_ref()?;
    let name = match ty.parent.filter(|&it| it != TypeId::UNKNOWN) {
        Some(parent) if types[parent].definition.is_none() => {
            schema_name(types, &Schema { ty: Some(parent), ..ty.schema.clone() })
        }
        Some(parent) if is_root(types, parent) && is_standard(types, parent) => return None,
        _ => written.as_str().into(),
    };
    let rows = vec![row("derived from", name)];
    Some(Compartment { kind: CompartmentKind::Parent, rows, more: 0 })
}

fn is_standard(types: &Types, id: TypeId) -> bool {
    types[id].built_in || types.is_stand_in(id) || types[id].name().starts_with("tosca.")
}

fn row(name: &str, detail: impl Into<String>) -> Row {
    Row { name: name.into(), detail: detail.into() }
}

/// As it is written, where that leads to no type.
fn type_name<'a>(types: &'a Types, ty: Option<TypeId>, written: Option<&'a Name>) -> &'a str {
    let known = ty.filter(|&it| it != TypeId::UNKNOWN).map(|it| types[it].name());
    short_name(known.or(written.map(Name::as_str)).unwrap_or_default())
}

/// Such as `map of list of string`.
fn schema_name(types: &Types, schema: &Schema) -> String {
    let levels = std::iter::successors(Some(schema), |it| it.entry.as_deref());
    let name = |ty: TypeId| match types[ty].definition {
        Some(_) => short_name(types[ty].name()),
        None => types[ty].name(),
    };
    let names = levels.map_while(|it| it.ty.map(name)).take_while(|it| !it.is_empty());
    names.collect::<Vec<_>>().join(" of ")
}

/// Such as `Endpoint on Database × 0–n`.
fn wanted(types: &Types, requirement: &Requirement, written: Option<&Name>) -> String {
    let capability = type_name(types, requirement.capability, written);
    let node = requirement.node.filter(|&it| !is_root(types, it));
    // Every node has the capability `Node`.
    let capability = if capability == "Node" && node.is_some() { "" } else { capability };
    let mut names = vec![capability, type_name(types, node, None)];
    names.retain(|it| !it.is_empty());
    names.dedup();
    let count = match requirement.occurrences.map(|it| (it.min, it.max)) {
        None | Some((1, Some(1))) => String::new(),
        Some((min, Some(max))) if min == max => format!(" × {min}"),
        Some((min, Some(max))) => format!(" × {min}–{max}"),
        Some((min, None)) => format!(" × {min}–n"),
    };
    (names.join(" on ") + &count).trim_start().into()
}

/// Each with its interface. One that defines no operation here is listed by itself, with its type.
fn operations(types: &Types, ty: &Type, definition: &TypeDefinition) -> Vec<Row> {
    let of = |interface: &InterfaceDefinition, detail: &str| -> Vec<_> {
        let names = interface.operations.iter().map(|it| format!("{}()", it.name.as_str()));
        names.map(|name| row(&name, detail)).collect()
    };
    let used = definition.interfaces.iter().flat_map(|it| match it.operations.is_empty() {
        true => {
            let resolved = ty.interfaces.get(&it.name).map(|it| it.ty);
            let ty = Some(type_name(types, resolved, it.type_name.as_ref()));
            vec![row(
                &it.name,
                ty.filter(|ty| ![it.name.as_str(), ""].contains(ty)).unwrap_or("interface"),
            )]
        }
        false => of(it, if it.anonymous { "" } else { short_name(&it.name) }),
    });
    definition.interface.iter().flat_map(|it| of(it, "")).chain(used).collect()
}

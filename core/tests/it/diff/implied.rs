//! Tells by the public model, and so without the diff, whether an edit left the meaning as it was.

use std::collections::BTreeMap;

use toscope_core::Analysis;
use toscope_core::model::{Occurrences, PropertyDefinition, Type};

use super::tree::Tree;

/// `removed` stood at `keys`, and the `sides` are the file with it and without it.
pub fn was_implied(removed: &Tree, keys: &[String], sides @ [old, new]: [&Analysis; 2]) -> bool {
    let mut removed = removed.clone();
    let mut places = removed.places();
    places.push(Default::default());
    // Without its empty `node_templates`, a blueprint is invalid and has no graph.
    let has_nothing = removed.is_void() && keys == ["node_templates"];
    (has_nothing || old.graph() == new.graph() && policy_values(old) == policy_values(new))
        && places.into_iter().all(|(at, inner)| {
            let leaf = removed.at(&at);
            let keys: Vec<_> =
                keys.iter().chain(&inner).map(String::as_str).filter(|it| *it != "-").collect();
            leaf.is_void()
                || !matches!(leaf, Tree::Scalar(..))
                || is_usual(&keys, leaf.text())
                || type_is_same(&keys, sides)
        })
}

/// ONAP's data types have many names for their root.
pub fn names_same_parent(keys: &[String], sides: [&Analysis; 2]) -> bool {
    let [section, name, keyname] = keys else { return false };
    let [old, new] = sides.map(|it| Some(type_at(it, section, name)?.parent()?.name()));
    keyname == "derived_from" && old.is_some() && old == new
}

fn type_at<'a>(analysis: &'a Analysis, section: &str, name: &str) -> Option<Type<'a>> {
    analysis.types().find(|it| it.kind().section() == section && it.name() == name)
}

fn policy_values(analysis: &Analysis) -> BTreeMap<[&str; 2], serde_json::Value> {
    let values = analysis.topology().policies().flat_map(|policy| {
        policy.properties().map(move |it| ([policy.name(), it.name()], it.evaluate()))
    });
    values.collect()
}

fn is_usual(keys: &[&str], value: &str) -> bool {
    match &keys[usize::from(keys[0].ends_with("_template"))..] {
        // These have been compared.
        ["node_templates", _, "properties" | "capabilities", ..] => true,
        ["node_templates", _, "requirements", _, "capability" | "relationship", ..] => true,
        ["policies", _, "properties", ..] => true,
        // Cloudify's policy types have this default.
        ["groups", _, "policies", _, "properties", "service"] => value == "service",
        // The ending of its file implies one.
        ["node_types", _, "artifacts", _, "type"] => true,
        [.., "required"] => ["true", "yes"].contains(&&*value.to_lowercase()),
        [.., "status"] => value.eq_ignore_ascii_case("supported"),
        [.., "abstract" | "optional" | "variadic"] => value == "false",
        [.., "derived_from"] => value.ends_with("Root"),
        _ => false,
    }
}

/// Whether the type inherits what it no longer says, or now comes alike from the import path.
fn type_is_same(keys: &[&str], sides: [&Analysis; 2]) -> bool {
    let [section, name, within @ ..] = keys else { return false };
    let [Some(old), Some(new)] = sides.map(|it| type_at(it, section, name)) else { return false };
    let is_2_0 = sides[0].dialect() == "tosca_2_0";
    (new.path().file().is_some() || is_among_members(within))
        && members(old, is_2_0) == members(new, is_2_0)
}

/// Whether [`members`] shows the value at these keys of a type.
fn is_among_members(keys: &[&str]) -> bool {
    match keys {
        ["properties" | "attributes", _, keys @ ..]
        | ["capabilities", _, "properties", _, keys @ ..] => {
            matches!(
                keys,
                [] | ["type" | "description" | "required" | "entry_schema"]
                    | ["entry_schema", "type"]
                    | ["default", ..]
            )
        }
        ["capabilities" | "requirements", _]
        | ["capabilities" | "interfaces", _, "type"]
        | ["capabilities" | "requirements", _, "occurrences" | "count_range"]
        | ["requirements", _, "capability" | "node" | "relationship"] => true,
        _ => false,
    }
}

fn members(ty: Type, is_2_0: bool) -> Vec<String> {
    let name = |ty: Option<Type>| ty.map(|it| it.name().to_owned());
    let bounds = |it: Option<Occurrences>, usual| it.map_or(usual, |it| (it.min, it.max));
    let property = |it: PropertyDefinition| {
        let types = [it.data_type(), it.entry_type()].map(name);
        let description = it.description().map(str::trim_end);
        format!("{:?}", (it.name(), types, it.is_required(), it.default(), description))
    };
    let capabilities = ty.capabilities().map(|it| {
        let mut properties: Vec<_> = it.properties().map(property).collect();
        properties.sort();
        let bounds = bounds(it.occurrences(), (1, None));
        format!("{:?}", (it.name(), name(it.capability_type()), bounds, properties))
    });
    let requirements = ty.requirements().map(|it| {
        let types = [it.capability_type(), it.node_type(), it.relationship_type()].map(name);
        let usual = if is_2_0 { (0, None) } else { (1, Some(1)) };
        format!("{:?}", (it.name(), types, bounds(it.occurrences(), usual)))
    });
    let interfaces =
        ty.interfaces().map(|it| format!("{:?}", (it.name(), name(it.interface_type()))));
    let values = ty.properties().chain(ty.attributes()).map(property);
    let mut all: Vec<_> = values
        .chain(capabilities)
        .chain(requirements)
        .chain(interfaces)
        .chain(name(ty.parent()))
        .collect();
    all.sort();
    all
}

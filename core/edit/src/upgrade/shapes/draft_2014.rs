//! The forms of the draft of 2014: operations without their interface, `valid_node_types` and
//! `get_ref_property`.

use toscope_base::TypeKind;
use toscope_syntax::grammar::Call;
use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::Node;
use toscope_yaml::patch::reshape::{Form, Pair};

use crate::upgrade::model::Model;
use crate::upgrade::pass::{Pass, key_of, written_entries};

pub(super) fn run(pass: &Pass, model: &Model) {
    let of_types = model.unit.template.types.iter().map(|it| &*it.interfaces);
    for interfaces in of_types.chain(model.interface_assignments().into_iter().map(|it| it.1)) {
        let first = interfaces.first().filter(|_| interfaces.iter().all(|it| it.anonymous));
        let owner = first.and_then(|it| pass.parent(pass.site_of(&it.name)?));
        if let Some((owner, section)) = owner.zip(owner.and_then(|it| it.node.get("interfaces"))) {
            let is_node = matches!(owner.kind, Kind::Node | Kind::Type(TypeKind::Node));
            pass.wrap(
                section,
                Form::entry(if is_node { "Standard" } else { "Configure" }, Form::kept(section)),
            );
        }
    }
    valid_node_types(pass, model);
    if !pass.dialect.extra_functions.contains(&"get_ref_property") {
        return;
    }
    let sections = pass
        .sites
        .iter()
        .flat_map(|it| ["properties", "inputs"].map(|key| it.node.get(key)))
        .flatten();
    sections.for_each(|it| references(pass, it));
}

/// That property of `Container` has become the keyname `valid_source_types`.
fn valid_node_types(pass: &Pass, model: &Model) {
    const OLD: &str = "valid_node_types";
    for (id, definition) in model.own_types() {
        for own in &definition.capabilities {
            let capability = model.types[id].capabilities.get(&own.name);
            let owner = capability.and_then(|it| it.properties.get(OLD)?.owner);
            let site =
                pass.site_of(&own.name).filter(|_| owner.is_some_and(|it| model.is_normative(it)));
            let Some(site) = site.filter(|it| it.node.get("valid_source_types").is_none()) else {
                continue;
            };
            let Some(properties) = site.node.get("properties") else { continue };
            let Some(value) = properties.get(OLD) else { continue };
            let names = value.get("default").unwrap_or(value);
            let without =
                |map, key| Pair::kept(written_entries(map).iter().filter(|it| key_of(it) != key));
            let (mut pairs, others) = (without(site.node, "properties"), without(properties, OLD));
            pairs.push(Pair::new("valid_source_types", Form::kept(names)));
            pairs.extend((!others.is_empty()).then(|| Pair::new("properties", Form::Map(others))));
            if names.items().is_some() {
                pass.replace(site.node, Form::Map(pairs));
            }
        }
    }
}

/// Its path starts with a requirement of the node that calls it.
fn references(pass: &Pass, node: &Node) {
    match Call::of(node, pass.dialect).filter(|it| it.name() == "get_ref_property") {
        Some(call) => {
            let path =
                [Form::text("SELF")].into_iter().chain(call.arguments().iter().map(Form::kept));
            pass.replace(node, Form::entry("get_property", Form::Row(path.collect())));
        }
        None => {
            node.items().into_iter().flatten().for_each(|it| references(pass, it));
            node.entries().into_iter().flatten().for_each(|it| references(pass, &it.value));
        }
    }
}

//! Definitions and values that 2.0 keeps apart, where 1.x takes one for the other.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use toscope_model::types::{Schema, TypeId};
use toscope_syntax::grammar::{InterfaceDefinition, PropertyDefinition};
use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_syntax::keynames_of;
use toscope_yaml::patch::reshape::{Form, Pair};
use toscope_yaml::{Entry, Node};

use super::defaults::as_default;
use crate::upgrade::model::Model;
use crate::upgrade::pass::{Pass, key_of};

pub(super) fn run(pass: &Pass, model: &Model) {
    for site in &pass.sites {
        let section = |name| site.node.get(name).and_then(Node::entries).unwrap_or_default().iter();
        match site.kind {
            // 2.0, Property Definition: only what is required has a default.
            Kind::Property | Kind::Parameter if site.entry("default").is_some() => {
                let is_optional = |it: &Entry| {
                    it.value.scalar().is_some_and(|it| it.as_loose_bool() == Some(false))
                };
                pass.remove(site.node, &|it| key_of(it) == "required" && is_optional(it));
            }
            Kind::Interface | Kind::Operation if !site.in_type => {
                let parameter = keynames_of(Kind::Parameter, pass.dialect);
                section("inputs")
                    .for_each(|it| unwrap(pass, it, &|key| parameter.history(key).is_some()));
            }
            Kind::Node | Kind::RelationshipTemplate | Kind::CapabilityAssignment | Kind::Group => {
                section("attributes").for_each(|it| {
                    unwrap(pass, it, &|key| ["value", "description"].contains(&key))
                });
            }
            _ => {}
        }
    }
    overridden_inputs(pass, model);
}

/// Leaves only the value of a definition in a template. What else it says becomes a comment.
fn unwrap(pass: &Pass, Entry { key, value }: &Entry, is_keyname: &dyn Fn(&str) -> bool) {
    let entries = value.entries().unwrap_or_default();
    let inner = value.entry("value").or(value.entry("default"));
    let Some(inner) = inner.filter(|_| entries.iter().all(|it| is_keyname(key_of(it)))) else {
        return;
    };
    // A value that is such a map itself would be unwrapped again.
    if inner.value.get("value").or(inner.value.get("default")).is_some() {
        return;
    }
    let others = entries.iter().filter(|it| !it.key.is_same(&inner.key));
    let others: Vec<_> =
        others.map(|it| format!("{}: {}", key_of(it), it.value.flow_text(usize::MAX))).collect();
    let change = pass.shape.replace(value, &Form::kept(&inner.value));
    match others.is_empty() {
        true => pass.change(key, change),
        false => pass.change_with_remark(key, change, &others.join(", ")),
    }
}

/// A value that a type gives to an input is a default in 1.x, and fixed in 2.0.
fn overridden_inputs(pass: &Pass, model: &Model) {
    let units = || model.types.graph().units.iter().map(|it| &it.template);
    let nodes = units()
        .filter_map(|it| it.topology.as_ref())
        .flat_map(|it| it.nodes.iter().chain(&it.relationships));
    let assigned: FxHashSet<_> =
        nodes.flat_map(|it| inputs(&it.interfaces)).map(|it| &it.name).collect();
    for (_, definition) in model.own_types() {
        let overridden = inputs(&definition.interfaces).filter(|it| assigned.contains(&it.name));
        overridden.for_each(|it| as_default(pass, it));
    }
}

pub(super) fn inputs(
    interfaces: &[Arc<InterfaceDefinition>],
) -> impl Iterator<Item = &Arc<PropertyDefinition>> {
    interfaces
        .iter()
        .flat_map(|it| it.inputs.iter().chain(it.operations.iter().flat_map(|it| &it.inputs)))
}

/// The keynames that give a parameter the types of `schema`.
pub(super) fn schema_keynames(model: &Model, schema: &Schema) -> Vec<Pair> {
    let Some(ty) = schema.ty.filter(|it| *it != TypeId::UNKNOWN) else { return Vec::new() };
    let inner = [("key_schema", &schema.key), ("entry_schema", &schema.entry)];
    let inner = inner.into_iter().filter_map(|(keyname, it)| {
        let keynames = schema_keynames(model, it.as_ref()?);
        (!keynames.is_empty()).then(|| Pair::new(keyname, Form::Map(keynames)))
    });
    [Pair::new("type", Form::text(model.types[ty].name()))].into_iter().chain(inner).collect()
}

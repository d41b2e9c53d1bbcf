//! Turns an attribute that is the output of an operation into an output mapping of that operation.
//!
//! The mapping comes first, and the call goes in the next pass.

use std::sync::Arc;

use toscope_syntax::grammar::{Assignment, Call, Function, InterfaceDefinition};
use toscope_yaml::patch::reshape::{Form, Pair};
use toscope_yaml::{Name, Node};

use crate::upgrade::model::Model;
use crate::upgrade::pass::{Pass, written_entries};

pub(super) fn run(pass: &Pass, model: &Model) {
    for (_, definition) in model.own_types() {
        for attribute in &definition.attributes {
            let Some(value) = attribute.default.as_ref().or(attribute.value.as_ref()) else {
                continue;
            };
            if is_mapped(pass, model, &attribute.name, value, &definition.interfaces) != Some(true)
            {
                continue;
            }
            match pass.site_of(&attribute.name) {
                Some(site) => pass.remove_key(site.node, "default"),
                // What an operation puts out is text.
                None => pass.replace(value, Form::entry("type", Form::text("string"))),
            }
        }
    }
    for node in
        model.unit.template.topology.iter().flat_map(|it| it.nodes.iter().chain(&it.relationships))
    {
        let values = pass.site_of(&node.name).and_then(|it| it.node.get("attributes"));
        let is_done = |it: &&Assignment| {
            is_mapped(pass, model, &it.name, &it.value, &node.interfaces) == Some(true)
        };
        let done: Vec<_> = node.attributes.iter().filter(is_done).collect();
        values.inspect(|values| {
            pass.remove(values, &|entry| done.iter().any(|it| it.name.node().is_same(&entry.key)))
        });
    }
}

/// Adds the mapping for `value` if it is not there. `None` if `value` is no such call, or the
/// operation is not among `interfaces`.
fn is_mapped(
    pass: &Pass,
    model: &Model,
    attribute: &Name,
    value: &Node,
    interfaces: &[Arc<InterfaceDefinition>],
) -> Option<bool> {
    let call =
        Call::of(value, pass.dialect).filter(|it| it.function == Function::GetOperationOutput)?;
    let [start, interface, operation, output] = call.arguments() else { return None };
    let (interface, output) = (model.interface_name(&Name::of(interface)?), output.text()?);
    let interface = interfaces
        .iter()
        .find(|it| it.name.as_str() == interface && start.text() == Some("SELF"))?;
    let operation =
        interface.operations.iter().find(|it| Some(it.name.as_str()) == operation.text())?;
    if let Some(mapped) = Assignment::find(&operation.outputs, output) {
        return Some(mapped.value.items()?.last()?.text() == Some(attribute));
    }
    let body = pass.site_of(&operation.name)?.node;
    let mapping = Pair::new(output, Form::Row(vec![Form::text("SELF"), Form::text(attribute)]));
    let outputs = Pair::new("outputs", Form::Map(vec![mapping.clone()]));
    match body.get("outputs") {
        _ if body.alias_target().is_some() || body.anchor().is_some() => return None,
        Some(others) => pass.add(others, written_entries(others).last(), vec![mapping]),
        None if body.is_string() => {
            pass.wrap(body, Form::Map(vec![Pair::new("implementation", Form::kept(body)), outputs]))
        }
        None => pass.add(body, None, vec![outputs]),
    }
    Some(false)
}

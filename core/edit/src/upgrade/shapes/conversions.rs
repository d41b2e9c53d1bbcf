//! 1.x converts a value on its way from one definition to another, and 2.0 converts nothing. So a
//! parameter takes the type of what it reads, and an input that of the properties that read it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_model::topology::{Entity, Lookup, PathEnd, Scope, Topology};
use toscope_model::types::{Members, Primitive, Property};
use toscope_syntax::grammar::{Assignment, Call, Function, Operator, PropertyDefinition};
use toscope_yaml::patch::reshape::{Form, Pair};

use super::parameters::{inputs, schema_keynames};
use crate::upgrade::model::Model;
use crate::upgrade::pass::{Pass, key_of, written_entries};

pub(super) fn run(pass: &Pass, model: &Model) {
    let types = model.types;
    for (id, definition) in model.own_types() {
        let scope = Scope { types, topology: None, this: Some(Entity::AnyOf(id)) };
        inputs(&definition.interfaces)
            .chain(&definition.attributes)
            .for_each(|it| _ = retype(pass, model, scope, it));
    }
    let scope = Scope { types, topology: model.topology, this: None };
    for output in model.unit.template.topology.iter().flat_map(|it| &it.outputs) {
        retype(pass, model, scope, output);
    }
    if let Some(topology) = model.topology {
        topology_inputs(pass, model, topology);
    }
}

fn topology_inputs(pass: &Pass, model: &Model, topology: &Topology) {
    use Primitive::{Boolean, Float, Integer};
    let types = model.types;
    // By input, the type that its readers have; `None` if they disagree.
    let mut wanted = FxHashMap::<String, Option<Primitive>>::default();
    let mut note = |values: &[Assignment], defined: &Members<Property>| {
        for Assignment { name, value } in values {
            let call = Call::of(value, pass.dialect).filter(|it| it.function == Function::GetInput);
            if let Some([input]) = call.map(|it| it.arguments()) {
                let ty = defined.get(name).and_then(|it| types.primitive(&it.schema));
                let known = wanted.entry(input.text().unwrap_or_default().into()).or_insert(ty);
                *known = ty.filter(|_| *known == ty);
            }
        }
    };
    for node in &topology.nodes {
        let ty = &types[node.ty];
        note(&node.template.properties, &ty.properties);
        for own in &node.template.capabilities {
            if let Some(capability) = ty.capabilities.get(&own.name) {
                note(&own.properties, &capability.properties);
            }
        }
    }
    for input in topology.inputs.iter() {
        let own = &input.definition.schema;
        let Some(written) = own.type_name.as_ref().filter(|it| it.span().file == pass.file.id())
        else {
            continue;
        };
        let Some(&Some(new)) = wanted.get(input.name().as_str()) else { continue };
        let only_lists_values =
            own.constraints.iter().all(|it| it.operator == Operator::ValidValues);
        let is_converted = match (written.as_str(), new) {
            ("number", Integer) => true,
            (
                "string",
                Integer | Float | Boolean | Primitive::Version | Primitive::ScalarUnit(_),
            ) => only_lists_values,
            ("integer" | "float" | "boolean", Primitive::String) => only_lists_values,
            _ => false,
        };
        if is_converted {
            pass.respell(written.node(), new.name());
            let problem = format!(
                "the input `{}` now has the type of the properties that read it, since {} converts nothing",
                input.name(),
                pass.target.title
            );
            pass.note(written.span(), problem, "check the values that are given to it");
        }
    }
}

fn retype<'a>(
    pass: &Pass,
    model: &Model,
    scope: Scope<'a>,
    parameter: &'a Arc<PropertyDefinition>,
) -> Option<()> {
    let written = parameter.schema.type_name.as_ref().filter(|it| it.as_str() == "string")?;
    let call = Call::of(parameter.value.as_ref().or(parameter.default.as_ref())?, pass.dialect)?;
    let follow = |end| match scope.follow(&model.context.budget, call.arguments(), end)? {
        Lookup::Found { property, rest: [], .. } => Some(property),
        _ => None,
    };
    let read = match (call.function, call.arguments()) {
        (Function::GetProperty | Function::GetAttribute, _) => follow(PathEnd::Attribute)?,
        (Function::GetInput, [input]) => scope.topology?.inputs.get(input.text()?)?,
        _ => return None,
    };
    let primitive = model.types.primitive(&read.schema);
    let keynames = schema_keynames(model, &read.schema);
    // A range becomes a list first.
    let is_converted =
        !keynames.is_empty() && !matches!(primitive, Some(Primitive::String | Primitive::Range));
    let site = pass.site_of(&parameter.name)?;
    (is_converted && parameter.schema.constraints.is_empty()).then(|| {
        match primitive.filter(|it| !matches!(it, Primitive::List | Primitive::Map)) {
            Some(scalar) => pass.respell(written.node(), scalar.name()),
            None => {
                let pairs = written_entries(site.node).iter().flat_map(|it| match key_of(it) {
                    "type" => keynames.clone(),
                    "entry_schema" | "key_schema" if keynames.len() > 1 => Vec::new(),
                    _ => vec![Pair::Kept(it.clone())],
                });
                pass.replace(site.node, Form::Map(pairs.collect()));
            }
        }
        let problem = format!(
            "`{}` now has the type of what it reads, since {} makes no string of it",
            parameter.name, pass.target.title
        );
        pass.note(written.span(), problem, "check that its reader takes that type");
    })
}

//! The tables of inputs, outputs, properties and attributes.

use rustc_hash::FxHashMap;

use super::context::Context;
use super::values;
use crate::document::content::Block;
use crate::document::text::Text;
use crate::model::{Evaluator, PropertyDefinition, Topology, Value, ValueSource};

pub(super) fn inputs<'a>(
    context: &Context<'a>,
    evaluator: &mut Evaluator,
    topology: Topology<'a>,
) -> Vec<Block> {
    let values = by_name(topology.input_values());
    let headings = ["Input", "Type", "Required", "Default", "Description"];
    context.table(&headings, topology.inputs(), |input| {
        let value = values.get(input.name()).map_or_else(Text::default, |&value| {
            let text = values::whole(&evaluator.parts(value));
            match value.source() {
                ValueSource::Override => text + " " + Text::remark("given, not the default"),
                _ => text,
            }
        });
        let words = words(&input, topology.is_secret_input(input.name()));
        vec![vec![
            Text::code(input.name()),
            type_of(context, &input),
            required(&input),
            value,
            words,
        ]]
    })
}

pub(super) fn outputs<'a>(
    context: &Context<'a>,
    evaluator: &mut Evaluator,
    topology: Topology<'a>,
) -> Vec<Block> {
    let values = by_name(topology.output_values());
    context.table(&["Output", "Type", "Value", "Description"], topology.outputs(), |output| {
        let parts = values.get(output.name()).map(|&value| evaluator.parts(value));
        let value = values::whole(&parts.unwrap_or_default());
        vec![vec![
            Text::code(output.name()),
            type_of(context, &output),
            value,
            words(&output, false),
        ]]
    })
}

/// The cells of a type's property: name, type, whether it is required, default and description.
pub(super) fn property<'a>(context: &Context<'a>, property: &PropertyDefinition<'a>) -> Vec<Text> {
    let default = values::whole(&property.default_parts());
    let default = if property.is_fixed() { default + " " + Text::remark("fixed") } else { default };
    let ty = type_of(context, property);
    vec![Text::code(property.name()), ty, required(property), default, words(property, false)]
}

fn by_name<'a>(values: impl Iterator<Item = Value<'a>>) -> FxHashMap<&'a str, Value<'a>> {
    values.map(|value| (value.name(), value)).collect()
}

/// Such as "list of string".
fn type_of<'a>(context: &Context<'a>, definition: &PropertyDefinition<'a>) -> Text {
    Text::list(definition.type_names().into_iter().map(|it| context.type_link(Some(it))), " of ")
}

fn required(definition: &PropertyDefinition) -> Text {
    Text::plain(if definition.is_required() { "yes" } else { "no" })
}

/// Its description, and what its constraints ask.
fn words(definition: &PropertyDefinition, is_secret: bool) -> Text {
    let constraints = must_be(definition.shown_constraints(is_secret));
    Text::list([Text::prose(definition.description()), constraints], "\n")
}

pub(super) fn must_be(constraints: Vec<String>) -> Text {
    let all = Text::list(constraints.iter().map(|it| Text::message(it)), ", and ");
    if all.is_empty() { all } else { Text::plain("Must be ") + all + "." }
}

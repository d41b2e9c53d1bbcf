//! The imperative workflows of a topology, and their steps.

use super::context::Context;
use super::values;
use crate::document::content::Block;
use crate::document::text::Text;
use crate::model::{Activity, Step, Topology};

pub(super) fn blocks<'a>(context: &Context<'a>, topology: Topology<'a>) -> Vec<Block> {
    let headings = ["Workflow", "Steps", "Inputs", "Description"];
    let mut blocks = context.table(&headings, topology.workflows(), |it| {
        let steps = Text::plain(&it.steps().count().to_string());
        vec![vec![
            Text::code(it.name()),
            steps,
            Text::names(it.inputs()),
            Text::prose(it.description()),
        ]]
    });
    let headings = ["Workflow", "Step", "Target", "Activities", "On success", "On failure"];
    blocks.extend(context.table(&headings, topology.workflows(), |it| {
        values::under(it.name(), it.steps().take(values::MOST_ROWS).map(step).collect())
    }));
    blocks
}

fn step(step: Step) -> Vec<Text> {
    let target = step.target().into_iter().chain(step.target_relationship());
    vec![
        Text::code(step.name()),
        Text::list(target.map(Text::code), " → "),
        Text::list(step.activities().map(activity), "\n"),
        Text::names(step.on_success()),
        Text::names(step.on_failure()),
    ]
}

fn activity(activity: Activity) -> Text {
    let (verb, name) = match activity {
        Activity::Delegate(workflow) => ("delegate ", workflow),
        Activity::SetState(state) => ("set state ", state),
        Activity::CallOperation(operation) => ("call ", operation),
        Activity::Inline(workflow) => ("run ", workflow),
    };
    Text::plain(verb) + Text::code(name)
}

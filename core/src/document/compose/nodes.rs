//! The tables of a topology's nodes: what they are, their values, and how they are related.

use toscope_check::Substitutes;

use super::context::Context;
use super::{operations, values};
use crate::document::content::Block;
use crate::document::text::Text;
use crate::model::{Evaluator, NodeTemplate, Resolution, Topology, TypeName, ValueSource};

pub(super) fn list<'a>(context: &Context<'a>, topology: Topology<'a>) -> Vec<Block> {
    let headings = ["Node", "Type", "Host", "Count", "Directives", "Substitutes", "Description"];
    context.table(&headings, topology.nodes(), |node| {
        vec![vec![
            Text::code(node.name()),
            context.type_link(TypeName::new(node.node_type(), Some(node.type_name()))),
            Text::names(node.host().map(NodeTemplate::name)),
            values::whole(&node.count()),
            Text::names(node.directives()),
            substitutes(context, node),
            Text::prose(node.description()),
        ]]
    })
}

fn substitutes<'a>(context: &Context<'a>, node: NodeTemplate<'a>) -> Text {
    let Substitutes { candidates, decided, .. } = node.substitutes();
    let has_choice = candidates.len() > 1;
    let links = candidates.into_iter().enumerate().map(|(at, it)| {
        match context.topology_link(Topology::new(context.analysis, it)) {
            link if has_choice && decided == Some(at) => link + " " + Text::remark("selected"),
            link => link,
        }
    });
    Text::list(links, "\n")
}

/// Those of a capability go by its name and theirs. Its defaults would crowd out all else.
pub(super) fn values<'a>(
    context: &Context<'a>,
    evaluator: &mut Evaluator,
    topology: Topology<'a>,
) -> Vec<Block> {
    context.table(&["Node", "Property", "Value"], topology.nodes(), |node| {
        let mut rows = values::rows(evaluator, "", node.properties());
        for capability in node.capabilities() {
            let prefix = format!("{}.", capability.name());
            let assigned =
                capability.properties().filter(|it| it.source() == ValueSource::Assignment);
            rows.extend(values::rows(evaluator, &prefix, assigned));
        }
        values::under(node.name(), rows)
    })
}

pub(super) fn relationships<'a>(
    context: &Context<'a>,
    evaluator: &mut Evaluator,
    topology: Topology<'a>,
) -> Vec<Block> {
    let headings = ["Source", "Requirement", "Target", "Relationship", "Values"];
    context.table(&headings, topology.nodes(), |node| {
        let rows = node.relationships().map(|it| {
            let target = Text::names(it.target().map(NodeTemplate::name).or(it.written_target()));
            let remark = match it.resolution() {
                Resolution::Explicit => Text::default(),
                Resolution::Matched => Text::remark("matched"),
                Resolution::Open => Text::remark("open"),
            };
            vec![
                Text::code(it.requirement()),
                Text::list([target, remark], " "),
                context.type_link(TypeName::new(it.relationship_type(), Some(it.type_name()))),
                values::lines(values::rows(evaluator, "", it.properties())),
            ]
        });
        values::under(node.name(), rows.take(values::MOST_ROWS).collect())
    })
}

pub(super) fn operations<'a>(context: &Context<'a>, topology: Topology<'a>) -> Vec<Block> {
    let headings = [&["Node"][..], &operations::OPERATION_HEADINGS].concat();
    context.table(&headings, topology.nodes(), |node| {
        let own = node.operations().map(|it| operations::operation(&it));
        let of_relationships = node.relationships().flat_map(|relationship| {
            relationship.operations().map(move |it| {
                let mut row = operations::operation(&it);
                row[0] = row[0].clone() + " of " + Text::code(relationship.requirement());
                row
            })
        });
        values::under(node.name(), own.chain(of_relationships).take(values::MOST_ROWS).collect())
    })
}

pub(super) fn artifacts<'a>(context: &Context<'a>, topology: Topology<'a>) -> Vec<Block> {
    let headings = [&["Node"][..], &operations::ARTIFACT_HEADINGS].concat();
    context.table(&headings, topology.nodes(), |node| {
        let rows = node.artifacts().map(|it| operations::artifact(context, &it));
        values::under(node.name(), rows.take(values::MOST_ROWS).collect())
    })
}

//! The tables of groups and of policies: what they take in, and then their values.

use super::context::Context;
use super::values;
use crate::document::content::Block;
use crate::document::text::Text;
use crate::model::{Evaluator, Topology, TypeName};

pub(super) fn groups<'a>(
    context: &Context<'a>,
    evaluator: &mut Evaluator,
    topology: Topology<'a>,
) -> Vec<Block> {
    let headings = ["Group", "Type", "Members", "Description"];
    let mut blocks = context.table(&headings, topology.groups(), |it| {
        let ty = context.type_link(TypeName::new(it.group_type(), Some(it.type_name())));
        vec![vec![
            Text::code(it.name()),
            ty,
            Text::names(it.members()),
            Text::prose(it.description()),
        ]]
    });
    blocks.extend(context.table(&["Group", "Property", "Value"], topology.groups(), |it| {
        values::under(it.name(), values::rows(evaluator, "", it.properties()))
    }));
    blocks
}

pub(super) fn policies<'a>(
    context: &Context<'a>,
    evaluator: &mut Evaluator,
    topology: Topology<'a>,
) -> Vec<Block> {
    let headings = ["Policy", "Type", "Targets", "Triggers", "Description"];
    let mut blocks = context.table(&headings, topology.policies(), |it| {
        let ty = context.type_link(TypeName::new(it.policy_type(), Some(it.type_name())));
        let (targets, triggers) = (Text::names(it.targets()), Text::names(it.triggers()));
        vec![vec![Text::code(it.name()), ty, targets, triggers, Text::prose(it.description())]]
    });
    blocks.extend(context.table(&["Policy", "Property", "Value"], topology.policies(), |it| {
        values::under(it.name(), values::rows(evaluator, "", it.properties()))
    }));
    blocks
}

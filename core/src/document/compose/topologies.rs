//! The section of each topology: its picture, and then its tables.

use toscope_base::limits::DOCUMENT_TOPOLOGIES;
use toscope_check::overview::Overview;
use toscope_model::value::EvalBudget;

use super::context::Context;
use super::{nfv, nodes, parameters, pictures, policies, values, workflows};
use crate::document::content::{Block, Section};
use crate::document::text::Text;
use crate::model::{Evaluator, Topology};

pub(super) fn sections(context: &Context) -> Vec<Section> {
    let overview = Overview::of(context.analysis);
    let totals = overview.totals.iter().filter_map(|it| nfv::section(context, "", it));
    let mut sections: Vec<_> = totals.collect();
    let budget = EvalBudget::default();
    let evaluator = &mut Evaluator::new(context.analysis, &budget);
    let all = context.topologies.iter();
    sections.extend(all.filter_map(|&it| section(context, evaluator, &overview, it)));
    let more = context.topologies.len().saturating_sub(DOCUMENT_TOPOLOGIES);
    if more > 0 {
        let note = format!("Left out: {more}, since a document has at most {DOCUMENT_TOPOLOGIES}.");
        sections.extend(context.section("", "Further topologies", vec![Context::note(&note)]));
    }
    sections
}

fn section<'a>(
    context: &Context<'a>,
    evaluator: &mut Evaluator,
    overview: &Overview,
    topology: Topology<'a>,
) -> Option<Section> {
    let anchor = context.topology_anchor(topology)?.to_owned();
    let name = Text::code(context.name_of(topology));
    let title = match topology.flavour_id() {
        Some(_) => Text::plain("Flavour ") + name,
        None if context.topologies.len() == 1 && topology.is_of_entry() => Text::plain("Topology"),
        None => Text::plain("Topology ") + name,
    };
    if context.is_full() {
        let blocks = vec![Context::no_room("It is")];
        return Some(Section { anchor, title, blocks, sections: Vec::new() });
    }
    let mut blocks = values::description(topology.description());
    let file =
        Text::code(if topology.is_of_entry() { "" } else { context.files.name(topology.file()) });
    let offered = context.type_link(topology.substituted_type_name());
    let facts = [("Substitutes", offered), ("File", file)];
    blocks.extend(Block::facts(facts.map(|(label, text)| (Text::plain(label), text))));
    blocks.extend(pictures::of_topology(context, topology));

    let flavours = overview.flavours.iter().filter(|it| it.file == topology.file());
    let tables = flavours.flat_map(|it| &it.tables);
    let mut sections: Vec<_> = tables.filter_map(|it| nfv::section(context, &anchor, it)).collect();
    let parts = [
        ("Nodes", nodes::list(context, topology)),
        ("Relationships", nodes::relationships(context, evaluator, topology)),
        ("Inputs", parameters::inputs(context, evaluator, topology)),
        ("Outputs", parameters::outputs(context, evaluator, topology)),
        ("Values", nodes::values(context, evaluator, topology)),
        ("Operations", nodes::operations(context, topology)),
        ("Artifacts", nodes::artifacts(context, topology)),
        ("Groups", policies::groups(context, evaluator, topology)),
        ("Policies", policies::policies(context, evaluator, topology)),
        ("Workflows", workflows::blocks(context, topology)),
        ("Substitution mappings", mappings(context, topology)),
    ];
    sections.extend(
        parts.into_iter().filter_map(|(title, blocks)| context.section(&anchor, title, blocks)),
    );
    Some(Section { anchor, title, blocks, sections })
}

fn mappings<'a>(context: &Context<'a>, topology: Topology<'a>) -> Vec<Block> {
    context.table(&["Member", "Kind", "Mapped to"], topology.mappings(), |mapping| {
        let target = Text::list(mapping.target.into_iter().map(Text::code), " → ");
        let target = Text::list([target, values::whole(&mapping.value)], "\n");
        vec![vec![Text::code(mapping.name), Text::plain(mapping.kind), target]]
    })
}

//! A topology that has policies and no nodes: each policy is a box, with arrows to its targets.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use toscope_base::ItemPath;
use toscope_model::family::NodeFamily;
use toscope_model::topology::Topology;
use toscope_model::types::short_name;
use toscope_model::value::is_secret;
use toscope_syntax::grammar::Assignment;
use toscope_yaml::Name;

use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge, DiagramNode};
use crate::text::Font;

const MAX_FACTS: usize = 2;
/// Of a fact, with the name of its property.
const MAX_LENGTH: usize = 28;

/// Policies are otherwise drawn over the nodes, of which there are none.
pub(super) fn are_alone(topology: &Topology) -> bool {
    topology.nodes.is_empty() && !topology.template.policies.is_empty()
}

pub(super) fn diagram(topology: &Topology) -> Diagram {
    let (policies, groups) = (&topology.template.policies, &topology.template.groups);
    let of_policies = policies.iter().map(|it| {
        let id = ItemPath::policy(&it.name);
        card(id, NodeFamily::Policy, &it.name, it.type_name.as_ref(), &it.properties)
    });
    let mut targets = IndexMap::<&str, DiagramNode, FxBuildHasher>::default();
    for it in groups {
        let id = ItemPath::group(&it.name);
        let node = card(id, NodeFamily::Group, &it.name, it.type_name.as_ref(), &it.properties);
        targets.insert(&it.name, node);
    }
    let aims = policies.iter().enumerate().map(|(at, it)| (at, &it.targets, EdgeFamily::Target));
    let members = groups.iter().map(|it| {
        let at = targets.get_index_of(it.name.as_str()).unwrap_or_default();
        (policies.len() + at, &it.members, EdgeFamily::Member)
    });
    let mut edges = Vec::new();
    for (source, names, family) in aims.chain(members).collect::<Vec<_>>() {
        for name in names {
            let entry = targets.entry(name.as_str());
            edges.push(DiagramEdge::plain(source, policies.len() + entry.index(), family, ""));
            entry.or_insert_with(|| absent_target(name));
        }
    }
    let nodes = of_policies.chain(targets.into_values()).collect();
    Diagram { nodes, edges, ..Diagram::default() }
}

fn card(
    id: ItemPath,
    family: NodeFamily,
    name: &Name,
    type_name: Option<&Name>,
    properties: &[Assignment],
) -> DiagramNode {
    let facts: Vec<_> = properties.iter().filter_map(fact).take(MAX_FACTS).collect();
    let line: String = facts.iter().flat_map(|it| [" · ", it]).collect();
    // Measuring drops the space at its start.
    let width = Font::SUBTITLE.within(f64::INFINITY).fit(&line).width + 8.0;
    DiagramNode {
        id: Some(id),
        name: name.as_str().into(),
        type_name: type_name.map_or("", Name::as_str).into(),
        subtitle: type_name.map_or("no type", |it| short_name(it)).into(),
        facts_width: if facts.is_empty() { 0 } else { width.ceil() as u16 },
        facts,
        family,
        ..DiagramNode::default()
    }
}

/// Such as `timeout: 60`, for a short value that is written out.
fn fact(Assignment { name, value }: &Assignment) -> Option<String> {
    let text = value.text().filter(|it| !it.is_empty() && !value.is_null() && !is_secret(name))?;
    let fact = format!("{}: {text}", name.as_str());
    (fact.len() <= MAX_LENGTH && !fact.contains('\n')).then_some(fact)
}

fn absent_target(name: &Name) -> DiagramNode {
    DiagramNode {
        name: name.as_str().into(),
        subtitle: "not in this file".into(),
        is_context: true,
        ..DiagramNode::default()
    }
}

//! The whole topology as a diagram: nodes, relationships, groups and policies.

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;
use toscope_base::{ItemKind, ItemPath};
use toscope_model::family::{NodeFamily, family};
use toscope_model::topology::{
    Entity, InputValues, OpenReason, Relationship, Scope, Target, Topology, TopologyResolver,
};
use toscope_model::types::{TypeId, Types, short_name};
use toscope_model::value::{EvalBudget, Evaluator};
use toscope_syntax::grammar::Assignment;
use toscope_yaml::{Name, Node};

use super::appearance::name_nodes;
use super::facts::Facts;
use super::relationship_family::edge_family;
use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge, DiagramNode, DiagramOverlay, OVERRIDE_MARK, Resolution};
use crate::text::Font;

/// Its first nodes are the topology's, with the same indices.
pub(super) fn diagram(
    types: &Types,
    budget: &EvalBudget,
    topology: &Topology,
    flat: bool,
) -> Diagram {
    let mut facts = Facts::new(types, budget, topology);
    let mut nodes = plain_nodes(types, budget, topology);
    for (index, node) in nodes.iter_mut().enumerate() {
        let hosting = topology.nodes[index].hosting.filter(|_| !flat);
        node.host = hosting.and(topology.host_of(index));
        node.host_matched = hosting.is_some_and(|at| topology.relationships[at].matched);
        node.unassigned = topology.unfulfilled_requirements(types, index).map(Into::into).collect();
        (node.facts, node.facts_width) = facts.of(index, node.family);
    }
    let mut families = FxHashMap::default();
    let mut edges = Vec::new();
    for (at, relationship) in topology.relationships.iter().enumerate() {
        let (target, resolution) = match relationship.target {
            _ if !flat && topology.nodes[relationship.source].hosting == Some(at) => continue,
            Target::Node(target) if relationship.matched => (target, Resolution::Matched),
            Target::Node(target) => (target, Resolution::Explicit),
            Target::Open(_) if topology.is_matchable(relationship) => {
                nodes.push(placeholder(types, topology, relationship));
                (nodes.len() - 1, Resolution::Open)
            }
            Target::Open(_) | Target::Unknown => continue,
        };
        let type_name = topology.relationship_type_name(types, relationship);
        let ty = relationship.ty.unwrap_or(TypeId::UNKNOWN);
        let family =
            *families.entry(type_name).or_insert_with(|| edge_family(types, ty, type_name));
        let edge = DiagramEdge {
            relationships: vec![topology.path_of(relationship)],
            source: relationship.source,
            target,
            label: topology.assignment(relationship).name.as_str().into(),
            details: Vec::new(),
            type_name: type_name.into(),
            family: if relationship.hosts { EdgeFamily::Hosting } else { family },
            resolution,
            is_conditional: topology.assignment(relationship).is_conditional,
            is_reversed: false,
            change: None,
        };
        // A port stands between its machine above and its network below, so no lines cross.
        let is_port =
            matches!(nodes[edge.source].family, NodeFamily::ConnectionPoint | NodeFamily::Network);
        let binds = edge.family == EdgeFamily::Attachment && resolution != Resolution::Open;
        edges.push(if is_port && binds { edge.reversed() } else { edge });
    }
    Diagram { nodes, edges, overlays: overlays(types, budget, topology), ..Diagram::default() }
}

/// The node templates, with what every view says of them.
pub(super) fn plain_nodes(
    types: &Types,
    budget: &EvalBudget,
    topology: &Topology,
) -> Vec<DiagramNode> {
    let mut families = FxHashMap::<_, NodeFamily>::default();
    let nodes = topology.nodes.iter().enumerate().map(|(index, node)| {
        let type_name = node.type_name(types);
        let parent = types.graph().parent_at(node.name().span());
        DiagramNode {
            id: Some(node.path()),
            name: node.name().as_str().into(),
            type_name: type_name.into(),
            subtitle: type_label(type_name).into(),
            family: *families.entry(type_name).or_insert_with(|| family(types, node.ty, type_name)),
            multiplicity: node.template.count.as_ref().and_then(|count| {
                multiplicity(types, budget, topology, Some(Entity::Node(index)), count)
            }),
            is_conditional: node.template.is_conditional,
            parent_file: parent.and_then(|it| it.source.path().rsplit('/').next()).map(Into::into),
            ..DiagramNode::default()
        }
    });
    let mut nodes: Vec<_> = nodes.collect();
    name_nodes(types, topology, &mut nodes);
    nodes
}

fn type_label(type_name: &str) -> &str {
    match type_name {
        "" => "no type",
        // ETSI's `Vdu.Compute` is no `Compute`.
        _ => type_name.strip_prefix("tosca.nodes.nfv.").unwrap_or(short_name(type_name)),
    }
}

fn multiplicity(
    types: &Types,
    budget: &EvalBudget,
    topology: &Topology,
    this: Option<Entity>,
    count: &Node,
) -> Option<String> {
    let scope = Scope { types, topology: Some(topology), this };
    let mut evaluator = Evaluator::new(types, budget);
    let count = evaluator.value(
        &TopologyResolver { scope, inputs: InputValues::GivenOrDefault },
        None,
        count,
    );
    match count.scalar_text().and_then(|it| it.parse::<u64>().ok()) {
        Some(count) if topology.depends_on_bound_input(&evaluator) => {
            Some(format!("{count}{OVERRIDE_MARK}"))
        }
        Some(1) => None,
        count => Some(count.map_or("n".into(), |count| count.to_string())),
    }
}

fn placeholder(types: &Types, topology: &Topology, relationship: &Relationship) -> DiagramNode {
    let name = topology.wanted_name(types, relationship);
    let ty = topology.wanted_types(types, relationship).next();
    let subtitle = match relationship.open_reason {
        OpenReason::Several => "several candidates",
        _ => "open requirement",
    };
    DiagramNode {
        name: format!("any {name}"),
        type_name: ty.map_or("", |ty| types[ty].name()).into(),
        subtitle: subtitle.into(),
        family: family(types, ty.unwrap_or(TypeId::UNKNOWN), name),
        placeholder_for: Some(topology.path_of(relationship)),
        ..DiagramNode::default()
    }
}

fn overlays(types: &Types, budget: &EvalBudget, topology: &Topology) -> Vec<DiagramOverlay> {
    let template = &topology.template;
    let group_at: FxHashMap<_, _> =
        template.groups.iter().enumerate().map(|(at, it)| (it.name.as_str(), at)).collect();
    let overlay = |id: ItemPath, name: &Name, type_name: &Option<Name>, members: &[Name]| {
        let names: Vec<_> = members.iter().map(Name::as_str).collect();
        let mut members: Vec<_> = names.iter().filter_map(|it| topology.node_named(it)).collect();
        members.lean_sort();
        members.dedup();
        let others = names.iter().filter(|it| topology.node_named(it).is_none());
        let prefix = if id.kind() == Some(ItemKind::Policy) { "on " } else { "" };
        DiagramOverlay {
            id,
            name: name.as_str().into(),
            type_name: type_name.as_deref().unwrap_or_default().into(),
            multiplicity: None,
            summary: if names.is_empty() {
                String::new()
            } else {
                Font::SUBTITLE.list(prefix, &names).text
            },
            members,
            groups: others.filter_map(|it| group_at.get(it).copied()).collect(),
            change: None,
        }
    };
    let groups = template.groups.iter().map(|it| {
        let id = ItemPath::group(&it.name);
        overlay(id, &it.name, &it.type_name, &it.members)
    });
    let policies = template.policies.iter().map(|it| {
        let id = ItemPath::policy(&it.name);
        let count = Assignment::find(&it.properties, "default_instances")
            .filter(|_| topology.dialect.blueprint);
        let multiplicity =
            count.and_then(|it| multiplicity(types, budget, topology, None, &it.value));
        DiagramOverlay { multiplicity, ..overlay(id, &it.name, &it.type_name, &it.applies_to()) }
    });
    groups.chain(policies).collect()
}

//! A topology to what its diagram shows.

use rustc_hash::FxHashMap;

use super::family::family;
use super::{Diagram, DiagramEdge, DiagramNode, Resolution};
use crate::topology::{Entity, Openness, Relationship, Scope, Target, Topology, Viewpoint};
use crate::types::{TypeId, Types, short_name};
use crate::value::Evaluator;

impl Diagram {
    pub(crate) fn new(types: &Types, topology: &Topology) -> Self {
        let mut families = FxHashMap::default();
        let mut nodes = Vec::with_capacity(topology.nodes.len());
        for (index, node) in topology.nodes.iter().enumerate() {
            let type_name = node.type_name(types);
            nodes.push(DiagramNode {
                name: node.name().as_str().into(),
                type_name: type_name.into(),
                subtitle: if type_name.is_empty() { "no type" } else { short_name(type_name) }
                    .into(),
                family: *families
                    .entry(type_name)
                    .or_insert_with(|| family(types, node.ty, type_name)),
                host: topology.host_of(index),
                placeholder_for: None,
                multiplicity: multiplicity(types, topology, index),
                wanting: topology.wanting(types, index).map(Into::into).collect(),
                host_matched: node.hosting.is_some_and(|at| topology.relationships[at].matched),
            });
        }
        let mut edges = Vec::new();
        for (at, relationship) in topology.relationships.iter().enumerate() {
            let (target, resolution) = match relationship.target {
                _ if topology.nodes[relationship.source].hosting == Some(at) => continue,
                Target::Node(target) if relationship.matched => (target, Resolution::Matched),
                Target::Node(target) => (target, Resolution::Explicit),
                Target::Open(_) if topology.is_matchable(relationship) => {
                    nodes.push(placeholder(types, topology, relationship));
                    (nodes.len() - 1, Resolution::Open)
                }
                Target::Open(_) | Target::Unknown => continue,
            };
            edges.push(DiagramEdge {
                id: topology.selection(relationship),
                source: relationship.source,
                target,
                label: topology.assignment(relationship).name.as_str().into(),
                type_name: topology.relationship_type_name(types, relationship).into(),
                resolution,
            });
        }
        Diagram { nodes, edges, ..Diagram::default() }
    }
}

fn multiplicity(types: &Types, topology: &Topology, node: usize) -> Option<String> {
    let count = topology.nodes[node].template.count.as_ref()?;
    let scope = Scope { types, topology: Some(topology), this: Some(Entity::Node(node)) };
    let count =
        Evaluator::for_check(types, None).value(&Viewpoint { scope, defaults: true }, None, count);
    let count = count.spelling().and_then(|it| it.parse::<u64>().ok());
    (count != Some(1)).then(|| count.map_or("n".into(), |count| count.to_string()))
}

fn placeholder(types: &Types, topology: &Topology, relationship: &Relationship) -> DiagramNode {
    let (name, ty) = (
        topology.wanted_name(types, relationship),
        topology.wanted_types(types, relationship).next(),
    );
    DiagramNode {
        name: format!("any {name}"),
        type_name: ty.map_or("", |ty| types[ty].name()).into(),
        subtitle: if relationship.openness == Openness::Several {
            "several candidates"
        } else {
            "open requirement"
        }
        .into(),
        family: family(types, ty.unwrap_or(TypeId::UNKNOWN), name),
        host: None,
        placeholder_for: Some(topology.selection(relationship)),
        multiplicity: None,
        wanting: Vec::new(),
        host_matched: false,
    }
}

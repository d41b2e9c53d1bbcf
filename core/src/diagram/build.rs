//! A topology to what its diagram shows.

use rustc_hash::FxHashMap;

use super::family::family;
use super::{Diagram, DiagramEdge, DiagramNode};
use crate::topology::{Topology, TopologyNode};
use crate::types::{Types, short_name};

impl Diagram {
    pub(crate) fn new(types: &Types, topology: &Topology) -> Self {
        let mut families = FxHashMap::default();
        let node = |(index, node): (usize, &'_ TopologyNode)| {
            let type_name = node.type_name(types);
            DiagramNode {
                name: node.name().as_str().into(),
                type_name: type_name.into(),
                subtitle: if type_name.is_empty() { "no type" } else { short_name(type_name) }
                    .into(),
                family: *families
                    .entry(type_name.to_owned())
                    .or_insert_with(|| family(types, node.ty, type_name)),
                host: topology.host_of(index),
                placeholder_for: None,
                multiplicity: None,
                wanting: Vec::new(),
                host_matched: false,
            }
        };
        let drawn = topology
            .relationships
            .iter()
            .enumerate()
            .filter(|(at, it)| topology.nodes[it.source].hosting != Some(*at));
        let edges = drawn.filter_map(|(_, relationship)| {
            Some(DiagramEdge {
                id: topology.selection(relationship),
                source: relationship.source,
                target: relationship.target.node()?,
                resolution: super::Resolution::Explicit,
                label: topology.assignment(relationship).name.as_str().into(),
                type_name: topology.relationship_type_name(types, relationship).into(),
            })
        });
        Diagram {
            nodes: topology.nodes.iter().enumerate().map(node).collect(),
            edges: edges.collect(),
        }
    }
}

//! The order of deployment: a box for each wave, with its nodes and their operations.

use super::topology::plain_nodes;
use crate::diagram::{Diagram, DiagramEdge, DiagramNode, EdgeFamily, NodeFamily};
use crate::topology::Topology;
use crate::types::Types;

pub(super) fn diagram(types: &Types, topology: &Topology) -> Diagram {
    let mut nodes = plain_nodes(types, topology);
    let mut edges = Vec::new();
    for (number, members) in (1..).zip(topology.waves()) {
        let wave = nodes.len();
        for &member in &members {
            nodes[member].host = Some(wave);
            let steps = topology.lifecycle(types, member);
            let own = steps.iter().filter(|step| step.relationship.is_none());
            let operations: Vec<_> = own.map(|step| step.operation).collect();
            if !operations.is_empty() {
                nodes[member].subtitle += &format!(" · {}", operations.join(", "));
            }
        }
        nodes.push(DiagramNode {
            name: format!("Wave {number}"),
            subtitle: match members.len() {
                1 => "1 node".into(),
                count => format!("{count} nodes at once"),
            },
            family: NodeFamily::Wave,
            ..DiagramNode::default()
        });
        if number > 1 {
            edges.push(DiagramEdge::plain(wave - 1, wave, EdgeFamily::Next, ""));
        }
    }
    Diagram { nodes, edges, ..Diagram::default() }
}

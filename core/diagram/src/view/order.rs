//! The order of deployment: a box for each wave, with its nodes and their operations. Nodes that
//! need each other have no order, so they get a box with the arrows that tie them.

use toscope_model::family::NodeFamily;
use toscope_model::topology::{DeploymentStage, Topology};
use toscope_model::types::Types;
use toscope_model::value::EvalBudget;

use super::topology::{self, plain_nodes};
use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge, DiagramNode};

pub(super) fn diagram(types: &Types, budget: &EvalBudget, topology: &Topology) -> Diagram {
    let mut nodes = plain_nodes(types, budget, topology);
    let (mut edges, mut cycles) = (Vec::new(), Vec::new());
    for (stage, members) in topology.stages() {
        let here = nodes.len();
        for &member in &members {
            nodes[member].host = Some(here);
            let steps = topology.lifecycle(types, member);
            let own = steps.iter().filter(|step| step.relationship.is_none());
            let operations: Vec<_> = own.map(|step| step.operation).collect();
            if !operations.is_empty() {
                nodes[member].subtitle += &format!(" · {}", operations.join(", "));
            }
        }
        let (family, subtitle) = match (stage, members.len()) {
            (DeploymentStage::Wave(_), 1) => (NodeFamily::Wave, "1 node".into()),
            (DeploymentStage::Wave(_), count) => {
                (NodeFamily::Wave, format!("{count} nodes at once"))
            }
            (DeploymentStage::Cycle(_), 1) => {
                (NodeFamily::Cycle, "No order: it needs itself".into())
            }
            (DeploymentStage::Cycle(_), _) => {
                (NodeFamily::Cycle, "No order: they need each other".into())
            }
            (DeploymentStage::Blocked, _) => (NodeFamily::Cycle, "Waiting for a cycle".into()),
        };
        nodes.push(DiagramNode { name: stage.to_string(), subtitle, family, ..Default::default() });
        match stage {
            DeploymentStage::Wave(0) | DeploymentStage::Blocked => {}
            DeploymentStage::Wave(_) => {
                edges.push(DiagramEdge::plain(here - 1, here, EdgeFamily::Next, ""));
            }
            DeploymentStage::Cycle(_) => cycles.push(here),
        }
    }
    if !cycles.is_empty() {
        let all = topology::diagram(types, budget, topology, true).edges;
        let cycle_of = |node: usize| {
            let host = nodes[..topology.nodes.len()].get(node)?.host;
            host.filter(|host| cycles.binary_search(host).is_ok())
        };
        let is_in_cycle = |edge: &DiagramEdge| {
            cycle_of(edge.source).is_some_and(|cycle| cycle_of(edge.target) == Some(cycle))
        };
        edges.extend(all.into_iter().filter(is_in_cycle));
    }
    Diagram { nodes, edges, ..Diagram::default() }
}

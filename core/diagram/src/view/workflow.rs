//! A workflow: its steps, and the paths that success and failure take.

use rustc_hash::FxHashMap;
use toscope_base::ItemPath;
use toscope_model::family::{NodeFamily, family};
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_syntax::grammar::{Activity, WorkflowStep};

use crate::edge_family::EdgeFamily;
use crate::model::{Diagram, DiagramEdge, DiagramNode};

pub(super) fn diagram(types: &Types, topology: &Topology, workflow: &str) -> Diagram {
    let found = topology.template.workflows.iter().find(|it| it.name.as_str() == workflow);
    let steps = found.map_or(&[][..], |it| &it.steps);
    let index: FxHashMap<_, _> = steps.iter().map(|(name, _)| name.as_str()).zip(0..).collect();
    let mut diagram = Diagram::default();
    for (source, (name, step)) in steps.iter().enumerate() {
        let id = ItemPath::workflow(workflow).step(name);
        diagram.nodes.push(DiagramNode {
            id: Some(id.clone()),
            name: name.as_str().into(),
            subtitle: summary(step),
            family: target_family(types, topology, step),
            ..DiagramNode::default()
        });
        let paths = [
            (&step.on_success, "on_success", EdgeFamily::Success, ""),
            (&step.on_failure, "on_failure", EdgeFamily::Failure, "on failure"),
        ];
        for (next, keyname, family, label) in paths {
            diagram.edges.extend(next.iter().filter_map(|name| {
                let edge = DiagramEdge::plain(source, *index.get(name.as_str())?, family, label);
                Some(DiagramEdge { relationships: vec![id.keyname(keyname).key(name)], ..edge })
            }));
        }
    }
    diagram
}

/// Such as `db · create, set created`.
fn summary(step: &WorkflowStep) -> String {
    let activity = |activity: &Activity| match activity {
        Activity::CallOperation { operation, .. } => {
            operation.rsplit('.').next().unwrap_or_default().to_owned()
        }
        Activity::SetState { state } => format!("set {}", state.as_str()),
        Activity::Inline { workflow, .. } => format!("inline {}", workflow.as_str()),
        Activity::Delegate { workflow, .. } => format!("delegate {}", workflow.as_str()),
    };
    // The states on the way would crowd the operations out.
    let matters = |&(at, it): &(usize, &Activity)| {
        at + 1 == step.activities.len() || !matches!(it, Activity::SetState { .. })
    };
    let activities = step.activities.iter().enumerate().filter(matters);
    let activities: Vec<_> = activities.map(|(_, it)| activity(it)).collect();
    let target = [&step.target, &step.target_relationship].map(Option::as_deref);
    let target: Vec<_> = target.into_iter().flatten().collect();
    let parts = [target.join("."), activities.join(", ")];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

fn target_family(types: &Types, topology: &Topology, step: &WorkflowStep) -> NodeFamily {
    let Some(target) = &step.target else { return NodeFamily::Other };
    match topology.node_named(target).map(|node| &topology.nodes[node]) {
        Some(node) => family(types, node.ty, node.type_name(types)),
        None if topology.template.groups.iter().any(|it| it.name == *target) => NodeFamily::Group,
        None => NodeFamily::Other,
    }
}

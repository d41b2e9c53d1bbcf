//! Gives what is gone a place that the network view can draw, where its surroundings have changed.

use rustc_hash::FxHashSet;

use crate::change::{ChangeMark, ChangeStatus, is_gone};
use crate::model::{Diagram, DiagramNode, Part};

pub(super) fn mend(diagram: &mut Diagram) {
    for at in 0..diagram.nodes.len() {
        if is_gone(&diagram.nodes[at].change) {
            rehost(&mut diagram.nodes, at);
        }
    }
    rewire(diagram);
}

/// Only a box has chips and ports on it, and all else lies in a boundary.
fn rehost(nodes: &mut [DiagramNode], at: usize) {
    let part = nodes[at].part;
    let is_on_box = nodes[at].host.is_some_and(|it| nodes[it].part == Part::Box);
    if is_on_box && (part == Part::Chip || part.is_port()) {
        return;
    }
    let mut hosts = std::iter::successors(nodes[at].host, |&it| nodes[it].host);
    let boundary = hosts.find(|&it| nodes[it].part == Part::Boundary);
    nodes[at].host = boundary;
    nodes[at].part = match part {
        Part::Chip | Part::Caption => Part::Box,
        Part::External | Part::Exposure if boundary.is_none() => Part::Port,
        part => part,
    };
}

/// A wire ends at a bus or an exit, and an exit has one wire on its inside.
fn rewire(Diagram { nodes, edges, .. }: &mut Diagram) {
    let mut wired = FxHashSet::default();
    // The new side's come first, and so are all kept.
    edges.retain_mut(|edge| {
        let (source, target) = (&nodes[edge.source], &nodes[edge.target]);
        let starts_inside_exit = source.part.is_exit() && source.host == target.host;
        match target.part {
            Part::Bus
                if starts_inside_exit && !wired.insert(edge.source) && is_gone(&edge.change) =>
            {
                let change = Some(ChangeMark::new(ChangeStatus::Trace));
                nodes.push(DiagramNode { change, facts: Vec::new(), ..source.clone() });
                edge.source = nodes.len() - 1;
                true
            }
            Part::Bus => true,
            part => {
                let is_free = part.is_exit() && !starts_inside_exit && wired.insert(edge.target);
                is_free || !is_gone(&edge.change)
            }
        }
    });
}

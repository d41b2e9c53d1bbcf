//! Puts each node in a layer, such that every edge goes down and few go far.

use toscope_base::sort::LeanSort;

use super::network_simplex::{Constraint, solve};
use crate::flat_graph::FlatGraph;

/// For each node and edge.
const WORK: usize = 1_500;
/// An edge in a bundle costs little, as it shares most of its way. But those with no label make
/// trees, whose children belong just below their parents.
const BUNDLED: i64 = 1;
const SINGLE: i64 = 4;
/// More than the edges of a node can pull.
const FIXED: i64 = 1 << 24;

/// The layer of each node, from 0, with none left empty.
pub(crate) fn assign_layers(graph: &FlatGraph) -> Vec<usize> {
    assign_layers_with_fixed(graph, &[])
}

/// The same, with some nodes fixed in given layers, which their edges must allow.
pub(super) fn assign_layers_with_fixed(graph: &FlatGraph, fixed: &[(usize, usize)]) -> Vec<usize> {
    let count = graph.nodes.len();
    let (top, bottom) = (count, count + 1);
    let below = |low, high, weight| Constraint { low, high, gap: 1, weight };
    let mut constraints = Vec::with_capacity(graph.edges.len());
    for edge in &graph.edges {
        let (from, to) = (edge.from.map(|it| it.node), edge.to.map(|it| it.node));
        let weight = if edge.bundle.is_some() && edge.label.is_some() { BUNDLED } else { SINGLE };
        constraints.push(below(from.unwrap_or(top), to.unwrap_or(bottom), weight));
    }
    // Without open edges a graph is connected, and needs no borders to hold it together.
    let has_borders = !fixed.is_empty() || graph.edges.iter().any(|edge| edge.is_open());
    if has_borders {
        let borders = |node| [below(top, node, 0), below(node, bottom, 0)];
        constraints.extend((0..count).flat_map(borders));
    }
    for &(node, layer) in fixed {
        constraints.push(Constraint { low: top, high: node, gap: layer as i64 + 1, weight: FIXED });
    }
    let variables = if has_borders { count + 2 } else { count };
    let values = solve(variables, &constraints, WORK * (count + graph.edges.len()));
    let mut used = values[..count].to_vec();
    used.lean_sort();
    used.dedup();
    values[..count].iter().map(|value| used.partition_point(|it| it < value)).collect()
}

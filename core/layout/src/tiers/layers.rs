//! Puts each block in a layer, such that every link goes down and few go far.

use toscope_base::sort::LeanSort;

use super::simplex::{Constraint, solve};
use crate::flat::Graph;

/// For each block and link.
const WORK: usize = 1_500;
/// A link in a bundle costs little, as it shares most of its way. But those with no label make
/// trees, whose children belong just below their parents.
const BUNDLED: i64 = 1;
const SINGLE: i64 = 4;
/// More than the links of a block can pull.
const HELD: i64 = 1 << 24;

/// The layer of each block, from 0, with none left empty.
pub(crate) fn layers(graph: &Graph) -> Vec<usize> {
    layers_around(graph, &[])
}

/// The same, with some blocks held in given layers, which their links must allow.
pub(super) fn layers_around(graph: &Graph, held: &[(usize, usize)]) -> Vec<usize> {
    let count = graph.blocks.len();
    let (top, bottom) = (count, count + 1);
    let below = |low, high, weight| Constraint { low, high, gap: 1, weight };
    let mut constraints = Vec::with_capacity(graph.links.len());
    for link in &graph.links {
        let (from, to) = (link.from.map(|it| it.block), link.to.map(|it| it.block));
        let weight = if link.bundle.is_some() && link.label.is_some() { BUNDLED } else { SINGLE };
        constraints.push(below(from.unwrap_or(top), to.unwrap_or(bottom), weight));
    }
    // Without open links a graph is connected, and needs no borders to hold it together.
    let has_borders = !held.is_empty() || graph.links.iter().any(|link| link.is_open());
    if has_borders {
        let borders = |block| [below(top, block, 0), below(block, bottom, 0)];
        constraints.extend((0..count).flat_map(borders));
    }
    for &(block, layer) in held {
        constraints.push(Constraint { low: top, high: block, gap: layer as i64 + 1, weight: HELD });
    }
    let variables = if has_borders { count + 2 } else { count };
    let values = solve(variables, &constraints, WORK * (count + graph.links.len()));
    let mut used = values[..count].to_vec();
    used.lean_sort();
    used.dedup();
    values[..count].iter().map(|value| used.partition_point(|it| it < value)).collect()
}

//! Breaks layers that are too wide for the viewport into several, as words wrap into lines.
//!
//! Wide layers that follow one another are cut into slices together, and the slices are stacked.
//! So a node stays near its neighbours in the layers above and below.

use std::ops::Range;

use toscope_base::sort::LeanSort;

use super::layer_assignment::assign_layers_with_fixed;
use crate::flat_graph::FlatGraph;
use crate::orientation::Viewport;

/// The room that a node takes besides its own, across a layer and between two.
const BESIDE: f64 = 32.0;
const BELOW: f64 = 64.0;
/// The room that an edge takes in a layer that it passes, with its share of the bends.
const LANE: f64 = 100.0;
/// A layer may be this much wider than is ideal before it is worth breaking.
const TOLERANCE: f64 = 1.5;

/// The new layer of each node, if any layer is too wide.
pub(crate) fn wrap(graph: &FlatGraph, layers: &[usize], viewport: Viewport) -> Option<Vec<usize>> {
    let mut widths = vec![0.0; layers.iter().max()? + 1];
    layers
        .iter()
        .enumerate()
        .for_each(|(node, &layer)| widths[layer] += width_with_gap(graph, node));
    let ideal = ideal_width(graph, viewport);
    // Wrapping costs a trunk nothing, but other edges have to find their way between the nodes.
    let slack = if graph.has_trunks() { 1.1 } else { 1.7 };
    let limit = (TOLERANCE * ideal).max(slack * viewport.legible.width);
    if widths.iter().all(|&width| width <= limit) {
        return None;
    }
    // In a dense graph, most edges would have to pass all the new layers. Longer lines make fewer.
    let lines =
        std::iter::successors(Some(ideal.max(0.7 * viewport.legible.width)), |it| Some(2.0 * it));
    let mut lines = lines.take_while(|line| widths.iter().any(|&width| width > TOLERANCE * line));
    lines.find_map(|line| {
        let wrapped = wrap_at(graph, layers, &widths, line);
        (LANE * mean_passing(graph, &wrapped) <= line).then_some(wrapped)
    })
}

/// The edges that pass a layer on their own, on average.
fn mean_passing(graph: &FlatGraph, layers: &[usize]) -> f64 {
    let single = graph.edges.iter().filter(|edge| edge.bundle.is_none());
    let spans = single.filter_map(|edge| Some(layers[edge.to?.node] - layers[edge.from?.node]));
    let passes: f64 = spans.map(|span| span as f64 - 1.0).sum();
    passes / layers.iter().max().map_or(1.0, |&last| last as f64 + 1.0)
}

fn wrap_at(graph: &FlatGraph, layers: &[usize], widths: &[f64], line: f64) -> Vec<usize> {
    let is_wide: Vec<_> = widths.iter().map(|&width| width > TOLERANCE * line).collect();
    let mut in_order = vec![Vec::new(); widths.len()];
    let starts = run_starts(&is_wide);
    graph
        .depth_first_order()
        .into_iter()
        .for_each(|node| in_order[starts[layers[node]]].push(node));

    let mut preferred = vec![0; layers.len()];
    let (mut next, mut first) = (0, 0);
    for run in starts.chunk_by(|a, b| a == b) {
        let run = first..first + run.len();
        let widest = widths[run.clone()].iter().copied().fold(0.0, f64::max);
        let lines = if is_wide[first] { (widest / line).round() } else { 1.0 };
        let slicer = Slicer { graph, layers, run: run.clone(), line: widest / lines };
        next = slicer.slice(&in_order[first], next, &mut preferred);
        first = run.end;
    }
    let is_fixed: Vec<_> = layers.iter().map(|&layer| is_wide[layer]).collect();
    let settled = push_down(graph, layers, &preferred, &is_fixed, TOLERANCE * line);
    let fixed: Vec<_> = settled.into_iter().enumerate().filter(|it| is_fixed[it.0]).collect();
    assign_layers_with_fixed(graph, &fixed)
}

fn width_with_gap(graph: &FlatGraph, node: usize) -> f64 {
    graph.nodes[node].size.width + BESIDE
}

/// The width of a drawing of the viewport's shape that the nodes would fill.
fn ideal_width(graph: &FlatGraph, viewport: Viewport) -> f64 {
    let labels = graph.edges.iter().filter_map(|edge| edge.label);
    let below = BELOW + labels.map(|label| label.height).fold(0.0, f64::max);
    let nodes = graph.nodes.iter().map(|node| node.size);
    let area: f64 = nodes.map(|size| (size.width + BESIDE) * (size.height + below)).sum();
    (area * viewport.aspect).sqrt()
}

/// For each layer, the first of the wide layers that lead up to it, or else itself.
fn run_starts(is_wide: &[bool]) -> Vec<usize> {
    let mut starts: Vec<_> = (0..is_wide.len()).collect();
    for layer in (1..is_wide.len()).filter(|&layer| is_wide[layer] && is_wide[layer - 1]) {
        starts[layer] = starts[layer - 1];
    }
    starts
}

struct Slicer<'a> {
    graph: &'a FlatGraph,
    layers: &'a [usize],
    run: Range<usize>,
    line: f64,
}

impl Slicer<'_> {
    /// Gives the nodes of the run new layers from `first` on, and returns the next free one.
    fn slice(&self, nodes: &[usize], mut first: usize, preferred: &mut [usize]) -> usize {
        let mut filled = vec![0.0; self.run.len()];
        for &node in nodes {
            let depth = self.layers[node] - self.run.start;
            if filled[depth] >= self.line - 1.0 {
                filled.fill(0.0);
                first += self.run.len();
            }
            filled[depth] += width_with_gap(self.graph, node);
            preferred[node] = first + depth;
        }
        first + self.run.len()
    }
}

/// Moves nodes down from their preferred layers until all edges go down, and no layer is too full.
fn push_down(
    graph: &FlatGraph,
    layers: &[usize],
    preferred: &[usize],
    is_fixed: &[bool],
    limit: f64,
) -> Vec<usize> {
    let mut below = vec![Vec::new(); layers.len()];
    graph.inner_edges().for_each(|(from, to)| below[from].push(to));
    let mut downward: Vec<_> = (0..layers.len()).collect();
    downward.lean_sort_by_key(|&node| layers[node]);
    let mut settled = preferred.to_vec();
    let mut filled: Vec<f64> = Vec::new();
    for node in downward {
        if is_fixed[node] {
            while filled.get(settled[node]).is_some_and(|&width| width >= limit) {
                settled[node] += 1;
            }
            filled.resize(filled.len().max(settled[node] + 1), 0.0);
            filled[settled[node]] += width_with_gap(graph, node);
        }
        below[node].iter().for_each(|&next| settled[next] = settled[next].max(settled[node] + 1));
    }
    settled
}

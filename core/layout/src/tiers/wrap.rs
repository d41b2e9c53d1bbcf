//! Breaks layers that are too wide for the pane into several, as words wrap into lines.
//!
//! Wide layers that follow one another are cut into slices together, and the slices are stacked.
//! So a block stays near its neighbours in the layers above and below.

use std::ops::Range;

use toscope_base::sort::LeanSort;

use super::layers::layers_around;
use crate::flat::Graph;
use crate::flow::Pane;

/// The room that a block takes besides its own, across a layer and between two.
const BESIDE: f64 = 32.0;
const BELOW: f64 = 64.0;
/// The room that a link takes in a layer that it passes, with its share of the bends.
const LANE: f64 = 100.0;
/// A layer may be this much wider than is ideal before it is worth breaking.
const TOLERANCE: f64 = 1.5;

/// The new layer of each block, if any layer is too wide.
pub(crate) fn wrap(graph: &Graph, layers: &[usize], pane: Pane) -> Option<Vec<usize>> {
    let mut widths = vec![0.0; layers.iter().max()? + 1];
    layers.iter().enumerate().for_each(|(block, &layer)| widths[layer] += room(graph, block));
    let ideal = ideal_width(graph, pane);
    // Wrapping costs a trunk nothing, but other links have to find their way between the blocks.
    let bearable = if graph.has_trunks() { 1.1 } else { 1.7 };
    let limit = (TOLERANCE * ideal).max(bearable * pane.legible.width);
    if widths.iter().all(|&width| width <= limit) {
        return None;
    }
    // In a tangle, most links would have to pass all the new layers. Longer lines make fewer.
    let lines =
        std::iter::successors(Some(ideal.max(0.7 * pane.legible.width)), |it| Some(2.0 * it));
    let mut lines = lines.take_while(|line| widths.iter().any(|&width| width > TOLERANCE * line));
    lines.find_map(|line| {
        let wrapped = wrap_at(graph, layers, &widths, line);
        (LANE * mean_passing(graph, &wrapped) <= line).then_some(wrapped)
    })
}

/// The links that pass a layer on their own, on average.
fn mean_passing(graph: &Graph, layers: &[usize]) -> f64 {
    let single = graph.links.iter().filter(|link| link.bundle.is_none());
    let spans = single.filter_map(|link| Some(layers[link.to?.block] - layers[link.from?.block]));
    let passes: f64 = spans.map(|span| span as f64 - 1.0).sum();
    passes / layers.iter().max().map_or(1.0, |&last| last as f64 + 1.0)
}

fn wrap_at(graph: &Graph, layers: &[usize], widths: &[f64], line: f64) -> Vec<usize> {
    let is_wide: Vec<_> = widths.iter().map(|&width| width > TOLERANCE * line).collect();
    let mut in_order = vec![Vec::new(); widths.len()];
    let starts = run_starts(&is_wide);
    graph.walk().into_iter().for_each(|block| in_order[starts[layers[block]]].push(block));

    let mut wished = vec![0; layers.len()];
    let (mut next, mut first) = (0, 0);
    for run in starts.chunk_by(|a, b| a == b) {
        let run = first..first + run.len();
        let widest = widths[run.clone()].iter().copied().fold(0.0, f64::max);
        let lines = if is_wide[first] { (widest / line).round() } else { 1.0 };
        let slicer = Slicer { graph, layers, run: run.clone(), line: widest / lines };
        next = slicer.slice(&in_order[first], next, &mut wished);
        first = run.end;
    }
    let is_held: Vec<_> = layers.iter().map(|&layer| is_wide[layer]).collect();
    let settled = settle(graph, layers, &wished, &is_held, TOLERANCE * line);
    let held: Vec<_> = settled.into_iter().enumerate().filter(|it| is_held[it.0]).collect();
    layers_around(graph, &held)
}

fn room(graph: &Graph, block: usize) -> f64 {
    graph.blocks[block].size.width + BESIDE
}

/// The width of a drawing of the pane's shape that the blocks would fill.
fn ideal_width(graph: &Graph, pane: Pane) -> f64 {
    let labels = graph.links.iter().filter_map(|link| link.label);
    let below = BELOW + labels.map(|label| label.height).fold(0.0, f64::max);
    let blocks = graph.blocks.iter().map(|block| block.size);
    let area: f64 = blocks.map(|size| (size.width + BESIDE) * (size.height + below)).sum();
    (area * pane.aspect).sqrt()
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
    graph: &'a Graph,
    layers: &'a [usize],
    run: Range<usize>,
    line: f64,
}

impl Slicer<'_> {
    /// Gives the blocks of the run new layers from `first` on, and returns the next free one.
    fn slice(&self, blocks: &[usize], mut first: usize, wished: &mut [usize]) -> usize {
        let mut filled = vec![0.0; self.run.len()];
        for &block in blocks {
            let depth = self.layers[block] - self.run.start;
            if filled[depth] >= self.line - 1.0 {
                filled.fill(0.0);
                first += self.run.len();
            }
            filled[depth] += room(self.graph, block);
            wished[block] = first + depth;
        }
        first + self.run.len()
    }
}

/// Moves blocks down from their wished layers until all links go down, and no layer is too full.
fn settle(
    graph: &Graph,
    layers: &[usize],
    wished: &[usize],
    is_held: &[bool],
    limit: f64,
) -> Vec<usize> {
    let mut below = vec![Vec::new(); layers.len()];
    graph.joined().for_each(|(from, to)| below[from].push(to));
    let mut downward: Vec<_> = (0..layers.len()).collect();
    downward.lean_sort_by_key(|&block| layers[block]);
    let mut settled = wished.to_vec();
    let mut filled: Vec<f64> = Vec::new();
    for block in downward {
        if is_held[block] {
            while filled.get(settled[block]).is_some_and(|&width| width >= limit) {
                settled[block] += 1;
            }
            filled.resize(filled.len().max(settled[block] + 1), 0.0);
            filled[settled[block]] += room(graph, block);
        }
        below[block].iter().for_each(|&next| settled[next] = settled[next].max(settled[block] + 1));
    }
    settled
}

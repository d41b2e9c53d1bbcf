//! Keeps ELK to the graphs that it finishes soon.
//!
//! It counts work, not time, so that a diagram gives the same picture on every machine.

use super::flat::Graph;

/// Blocks and links in one graph.
const MAX_SIZE: usize = 120;
/// Nodes and edges in a diagram. A larger one gets no ELK at all, so that its parts look alike.
const MAX_DIAGRAM: usize = 600;
/// What it costs ELK to take a link through a layer, in comparisons of two links.
const STEP: u64 = 40;

/// The effort that is left. A unit takes up to about a microsecond.
#[derive(Clone, Copy)]
pub struct Budget(u64);

impl Budget {
    /// For one pass over a diagram.
    pub const FULL: Self = Self(60_000);
    pub const SPENT: Self = Self(0);

    pub(super) fn for_diagram_of(self, size: usize) -> Self {
        if size <= MAX_DIAGRAM { self } else { Self::SPENT }
    }

    /// Takes the cost of a graph, if that much is left.
    pub(super) fn admits(&mut self, graph: &Graph, layers: &[usize]) -> bool {
        let fits = graph.blocks.len() + graph.links.len() <= MAX_SIZE;
        let left = fits.then(|| self.0.checked_sub(effort(graph, layers))).flatten();
        self.0 = left.unwrap_or(self.0);
        left.is_some()
    }
}

/// ELK's work grows with the square of the links that run between each two layers.
fn effort(graph: &Graph, layers: &[usize]) -> u64 {
    let gaps = layers.iter().max().map_or(0, |deepest| deepest + 2);
    let mut links_in_gap = vec![0u64; gaps];
    for link in &graph.links {
        let top = link.from.map_or(0, |port| layers[port.block] + 1);
        let bottom = link.to.map_or(gaps, |port| layers[port.block] + 1);
        links_in_gap.iter_mut().take(bottom).skip(top).for_each(|count| *count += 1);
    }
    links_in_gap.iter().map(|count| count * (count + STEP)).sum()
}

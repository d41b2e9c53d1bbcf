//! Keeps ELK to the graphs that it finishes soon, and within its stack.
//!
//! It counts work, not time, so that a diagram gives the same picture on every machine.

use super::flat::Graph;

/// Blocks and links. ELK's recursion goes as deep as a graph is long, and WebAssembly has a stack
/// of 1 MB.
const MAX_SIZE: usize = 1_500;
/// What it costs ELK to take a link through a layer, in comparisons of two links.
const STEP: u64 = 40;

/// The effort that is left. A unit takes up to about a microsecond.
#[derive(Clone, Copy)]
pub struct Budget(u64);

impl Budget {
    /// For one pass over a diagram.
    pub const FULL: Self = Self(4_000_000);
    #[cfg(test)]
    pub const SPENT: Self = Self(0);

    /// Takes the cost of a graph, if that much is left.
    pub(super) fn admits(&mut self, graph: &Graph) -> bool {
        let fits = graph.blocks.len() + graph.links.len() <= MAX_SIZE;
        let left = fits.then(|| self.0.checked_sub(effort(graph))).flatten();
        self.0 = left.unwrap_or(self.0);
        left.is_some()
    }
}

/// ELK's work grows with the square of the links that run between each two layers.
fn effort(graph: &Graph) -> u64 {
    let layers = graph.layers();
    let gaps = layers.iter().max().map_or(0, |deepest| deepest + 2);
    let mut links_in_gap = vec![0u64; gaps];
    for link in &graph.links {
        let top = link.from.map_or(0, |port| layers[port.block] + 1);
        let bottom = link.to.map_or(gaps, |port| layers[port.block] + 1);
        links_in_gap.iter_mut().take(bottom).skip(top).for_each(|count| *count += 1);
    }
    links_in_gap.iter().map(|count| count * (count + STEP)).sum()
}

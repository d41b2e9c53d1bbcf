//! Orders the vertices of each row so that few segments cross: barycenter sweeps, then swaps of
//! neighbours.

use toscope_base::sort::LeanSort;

use super::branches::order_labels_by_nodes;
use super::layered_graph::{DOWN, Endpoint, LayeredGraph, UP};
use crate::flat_graph::{FlatGraph, OpenEnds};

/// A layered graph with no more vertices is tried from several starts, and the best order is kept.
/// In a larger one that choice would let a change in one corner reorder all the rest.
const SMALL: usize = 600;
const ROUNDS: usize = 4;
const SWAP_PASSES: usize = 6;
/// Two vertices with more pairs of segments than this are not worth comparing.
const MAX_PAIRS: usize = 2_000;

pub(super) fn reduce_crossings(layered: &mut LayeredGraph, graph: &FlatGraph, open_ends: OpenEnds) {
    let is_small = layered.vertices.len() <= SMALL;
    let mut sweeper =
        Sweeper { layered, graph, open_ends, counts_ports: is_small, counts_branches: true };
    if is_small {
        sweeper.search();
    } else {
        sweeper.set_initial_order(&graph.depth_first_order());
        (0..2 * ROUNDS).for_each(|sweep| sweeper.sweep(sweep % 2));
        sweeper.transpose();
        sweeper.counts_ports = true;
        sweeper.transpose();
    }
    if graph.edges.iter().any(|edge| edge.bundle.is_some()) {
        order_labels_by_nodes(sweeper.layered);
        sweeper.counts_branches = false;
        sweeper.transpose();
    }
}

struct Sweeper<'a> {
    layered: &'a mut LayeredGraph,
    graph: &'a FlatGraph,
    open_ends: OpenEnds,
    /// Whether it counts where on a node the fixed ports are.
    counts_ports: bool,
    /// Whether it counts what the branches of trunks cross.
    counts_branches: bool,
}

impl Sweeper<'_> {
    fn search(&mut self) {
        let as_written: Vec<_> = (0..self.layered.nodes).collect();
        let depth_first = self.graph.depth_first_order();
        let mut best = (usize::MAX, Vec::new());
        'search: for (nodes, side) in [(&as_written, UP), (&depth_first, UP), (&depth_first, DOWN)]
        {
            self.set_initial_order(nodes);
            for sweep in 0..2 * ROUNDS {
                self.sweep((side + sweep) % 2);
                self.transpose();
                let crossings = self.crossings();
                if crossings < best.0 {
                    best = (crossings, self.layered.rows.clone());
                }
                if crossings == 0 {
                    break 'search;
                }
            }
        }
        self.layered.rows = best.1;
        (0..self.layered.rows.len()).for_each(|row| self.layered.update_positions(row));
    }

    /// Puts the nodes in the given order, and each edge between them near the node that it
    /// leads to. A trunk comes to lie amid its branches.
    fn set_initial_order(&mut self, nodes: &[usize]) {
        let layered = &mut *self.layered;
        let mut counts = vec![0.0; layered.rows.len()];
        nodes.iter().for_each(|&node| counts[layered.vertices[node].row] += 1.0);
        // For each vertex, a sum of places from 0 to 1, and their number.
        let mut places = vec![(0.0f64, 0.0f64); layered.vertices.len()];
        let mut seen = vec![0.0; layered.rows.len()];
        for &node in nodes {
            let row = layered.vertices[node].row;
            places[node] = ((seen[row] + 0.5) / counts[row], 1.0);
            seen[row] += 1.0;
        }
        for (edge, chain) in self.graph.edges.iter().zip(&layered.chains) {
            let hub_is_below = edge.bundle.is_some_and(|bundle| !bundle.hub_is_above);
            let far = if hub_is_below { edge.from.or(edge.to) } else { edge.to.or(edge.from) };
            // A little to the right, so that rounding does not decide which side of it they pass.
            let place = far.map_or(0.0, |port| places[port.node].0) + 1e-6;
            let endpoints =
                chain.segments.iter().flat_map(|&segment| layered.segments[segment].ends);
            for Endpoint { vertex, .. } in
                endpoints.filter(|endpoint| !layered.is_node(endpoint.vertex))
            {
                places[vertex] = (places[vertex].0 + place, places[vertex].1 + 1.0);
            }
        }
        let place = |&vertex: &usize| places[vertex].0 / places[vertex].1;
        for row in 0..self.layered.rows.len() {
            if !self.is_fixed(row) {
                self.layered.rows[row]
                    .lean_sort_by(|a, b| place(a).total_cmp(&place(b)).then(a.cmp(b)));
                self.layered.update_positions(row);
            }
        }
    }

    fn is_fixed(&self, row: usize) -> bool {
        self.open_ends == OpenEnds::InOrder && (row == 0 || row + 1 == self.layered.rows.len())
    }

    /// Grows from left to right along a row.
    fn place(&self, endpoint: Endpoint) -> f64 {
        let vertex = &self.layered.vertices[endpoint.vertex];
        let is_fixed =
            || self.graph.nodes.get(endpoint.vertex).is_some_and(|it| it.has_fixed_ports);
        let share =
            if self.counts_ports && is_fixed() { endpoint.x / vertex.size.width } else { 0.5 };
        vertex.position as f64 + 0.9 * share
    }

    /// The places of the far ends of a vertex's segments on one side.
    fn neighbours(&self, vertex: usize, side: usize) -> impl Iterator<Item = f64> {
        let segments = self.layered.vertices[vertex].segments[side].iter();
        let segments = segments.map(|&segment| &self.layered.segments[segment]);
        let counted = segments.filter(|segment| {
            !segment.is_unordered && (self.counts_branches || !segment.is_branch)
        });
        counted.map(move |segment| self.place(segment.ends[side]))
    }

    /// Sorts each row by the barycenter of its neighbours on one side. A vertex with none there
    /// stays where it is.
    fn sweep(&mut self, side: usize) {
        let count = self.layered.rows.len();
        let mut movable: Vec<(f64, usize)> = Vec::new();
        let mut positions = Vec::new();
        for step in 1..count {
            let row = if side == UP { step } else { count - 1 - step };
            if self.is_fixed(row) {
                continue;
            }
            movable.clear();
            positions.clear();
            for &vertex in &self.layered.rows[row] {
                let places = self.neighbours(vertex, side);
                let (sum, count) =
                    places.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
                if count > 0.0 {
                    movable.push((sum / count, vertex));
                    positions.push(self.layered.vertices[vertex].position);
                }
            }
            movable.lean_sort_by(|a, b| a.0.total_cmp(&b.0));
            for (&position, &(_, vertex)) in positions.iter().zip(&movable) {
                self.layered.rows[row][position] = vertex;
            }
            self.layered.update_positions(row);
        }
    }

    fn transpose(&mut self) {
        for _ in 0..SWAP_PASSES {
            let mut has_swapped = false;
            for row in 0..self.layered.rows.len() {
                let count = if self.is_fixed(row) { 0 } else { self.layered.rows[row].len() };
                for at in 1..count {
                    let (left, right) =
                        (self.layered.rows[row][at - 1], self.layered.rows[row][at]);
                    if self.gain_of_swap(left, right) > 0 {
                        self.layered.rows[row].swap(at - 1, at);
                        self.layered.vertices[left].position = at;
                        self.layered.vertices[right].position = at - 1;
                        has_swapped = true;
                    }
                }
            }
            if !has_swapped {
                break;
            }
        }
    }

    fn gain_of_swap(&self, left: usize, right: usize) -> i64 {
        let mut gain = 0;
        for side in [UP, DOWN] {
            let count = |vertex: usize| self.layered.vertices[vertex].segments[side].len();
            if count(left).saturating_mul(count(right)) > MAX_PAIRS {
                return 0;
            }
            for a in self.neighbours(left, side) {
                self.neighbours(right, side).for_each(|b| gain += a.total_cmp(&b) as i64);
            }
        }
        gain
    }

    fn crossings(&self) -> usize {
        let mut count = 0;
        let mut places: Vec<[f64; 2]> = Vec::new();
        for row in 0..self.layered.rows.len() {
            places.clear();
            for segment in
                self.layered.below(row).filter(|&it| !self.layered.segments[it].is_unordered)
            {
                let [top, bottom] =
                    self.layered.segments[segment].ends.map(|endpoint| self.place(endpoint));
                let crosses = |other: &&[f64; 2]| (other[UP] - top) * (other[DOWN] - bottom) < 0.0;
                count += places.iter().filter(crosses).count();
                places.push([top, bottom]);
            }
        }
        count
    }
}

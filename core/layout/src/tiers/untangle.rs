//! Orders the vertices of each tier so that few segments cross.

use toscope_base::sort::LeanSort;

use super::branches::follow_blocks;
use super::mesh::{DOWN, Mesh, Pin, UP};
use crate::flat::{Graph, OpenEnds};

/// A mesh with no more vertices is tried from several starts, and the best order is kept. In a
/// larger one that choice would let a change in one corner reorder all the rest.
const SMALL: usize = 600;
const ROUNDS: usize = 4;
const SWAP_PASSES: usize = 6;
/// Two vertices with more pairs of segments than this are not worth comparing.
const MAX_PAIRS: usize = 2_000;

pub(super) fn untangle(mesh: &mut Mesh, graph: &Graph, open_ends: OpenEnds) {
    let is_small = mesh.vertices.len() <= SMALL;
    let mut order = Order { mesh, graph, open_ends, heeds_ports: is_small, heeds_branches: true };
    if is_small {
        order.search();
    } else {
        order.start(&graph.walk());
        (0..2 * ROUNDS).for_each(|sweep| order.sweep(sweep % 2));
        order.swap_neighbours();
        order.heeds_ports = true;
        order.swap_neighbours();
    }
    if graph.links.iter().any(|link| link.bundle.is_some()) {
        follow_blocks(order.mesh);
        order.heeds_branches = false;
        order.swap_neighbours();
    }
}

struct Order<'a> {
    mesh: &'a mut Mesh,
    graph: &'a Graph,
    open_ends: OpenEnds,
    /// Whether it counts where on a block the fixed ports are.
    heeds_ports: bool,
    /// Whether it counts what the branches of trunks cross.
    heeds_branches: bool,
}

impl Order<'_> {
    fn search(&mut self) {
        let as_written: Vec<_> = (0..self.mesh.blocks).collect();
        let walked = self.graph.walk();
        let mut best = (usize::MAX, Vec::new());
        'search: for (blocks, side) in [(&as_written, UP), (&walked, UP), (&walked, DOWN)] {
            self.start(blocks);
            for sweep in 0..2 * ROUNDS {
                self.sweep((side + sweep) % 2);
                self.swap_neighbours();
                let crossings = self.crossings();
                if crossings < best.0 {
                    best = (crossings, self.mesh.tiers.clone());
                }
                if crossings == 0 {
                    break 'search;
                }
            }
        }
        self.mesh.tiers = best.1;
        (0..self.mesh.tiers.len()).for_each(|tier| self.mesh.number(tier));
    }

    /// Puts the blocks in the given order, and each link between them near the block that it
    /// leads to. A trunk comes to lie amid its branches.
    fn start(&mut self, blocks: &[usize]) {
        let mesh = &mut *self.mesh;
        let mut counts = vec![0.0; mesh.tiers.len()];
        blocks.iter().for_each(|&block| counts[mesh.vertices[block].tier] += 1.0);
        // For each vertex, a sum of places from 0 to 1, and their number.
        let mut places = vec![(0.0f64, 0.0f64); mesh.vertices.len()];
        let mut seen = vec![0.0; mesh.tiers.len()];
        for &block in blocks {
            let tier = mesh.vertices[block].tier;
            places[block] = ((seen[tier] + 0.5) / counts[tier], 1.0);
            seen[tier] += 1.0;
        }
        for (link, path) in self.graph.links.iter().zip(&mesh.paths) {
            let hub_is_below = link.bundle.is_some_and(|bundle| !bundle.hub_is_above);
            let far = if hub_is_below { link.from.or(link.to) } else { link.to.or(link.from) };
            // A little to the right, so that rounding does not decide which side of it they pass.
            let place = far.map_or(0.0, |port| places[port.block].0) + 1e-6;
            let pins = path.segments.iter().flat_map(|&segment| mesh.segments[segment].ends);
            for Pin { vertex, .. } in pins.filter(|pin| !mesh.is_block(pin.vertex)) {
                places[vertex] = (places[vertex].0 + place, places[vertex].1 + 1.0);
            }
        }
        let place = |&vertex: &usize| places[vertex].0 / places[vertex].1;
        for tier in 0..self.mesh.tiers.len() {
            if !self.is_fixed(tier) {
                self.mesh.tiers[tier]
                    .lean_sort_by(|a, b| place(a).total_cmp(&place(b)).then(a.cmp(b)));
                self.mesh.number(tier);
            }
        }
    }

    fn is_fixed(&self, tier: usize) -> bool {
        self.open_ends == OpenEnds::InOrder && (tier == 0 || tier + 1 == self.mesh.tiers.len())
    }

    /// Grows from left to right along a tier.
    fn place(&self, pin: Pin) -> f64 {
        let vertex = &self.mesh.vertices[pin.vertex];
        let is_fixed = || self.graph.blocks.get(pin.vertex).is_some_and(|it| it.has_fixed_ports);
        let share = if self.heeds_ports && is_fixed() { pin.x / vertex.size.width } else { 0.5 };
        vertex.position as f64 + 0.9 * share
    }

    /// The places of the far ends of a vertex's segments on one side.
    fn neighbours(&self, vertex: usize, side: usize) -> impl Iterator<Item = f64> {
        let segments = self.mesh.vertices[vertex].segments[side].iter();
        let segments = segments.map(|&segment| &self.mesh.segments[segment]);
        let heeded = segments
            .filter(|segment| !segment.is_loose && (self.heeds_branches || !segment.is_branch));
        heeded.map(move |segment| self.place(segment.ends[side]))
    }

    /// Sorts each tier by the mean place of its neighbours on one side. A vertex with none there
    /// stays where it is.
    fn sweep(&mut self, side: usize) {
        let count = self.mesh.tiers.len();
        let mut movable: Vec<(f64, usize)> = Vec::new();
        let mut slots = Vec::new();
        for step in 1..count {
            let tier = if side == UP { step } else { count - 1 - step };
            if self.is_fixed(tier) {
                continue;
            }
            movable.clear();
            slots.clear();
            for &vertex in &self.mesh.tiers[tier] {
                let places = self.neighbours(vertex, side);
                let (sum, count) =
                    places.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
                if count > 0.0 {
                    movable.push((sum / count, vertex));
                    slots.push(self.mesh.vertices[vertex].position);
                }
            }
            movable.lean_sort_by(|a, b| a.0.total_cmp(&b.0));
            for (&slot, &(_, vertex)) in slots.iter().zip(&movable) {
                self.mesh.tiers[tier][slot] = vertex;
            }
            self.mesh.number(tier);
        }
    }

    fn swap_neighbours(&mut self) {
        for _ in 0..SWAP_PASSES {
            let mut has_swapped = false;
            for tier in 0..self.mesh.tiers.len() {
                let count = if self.is_fixed(tier) { 0 } else { self.mesh.tiers[tier].len() };
                for at in 1..count {
                    let (left, right) = (self.mesh.tiers[tier][at - 1], self.mesh.tiers[tier][at]);
                    if self.gain_of_swap(left, right) > 0 {
                        self.mesh.tiers[tier].swap(at - 1, at);
                        self.mesh.vertices[left].position = at;
                        self.mesh.vertices[right].position = at - 1;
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
            let count = |vertex: usize| self.mesh.vertices[vertex].segments[side].len();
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
        for tier in 0..self.mesh.tiers.len() {
            places.clear();
            for segment in self.mesh.below(tier).filter(|&it| !self.mesh.segments[it].is_loose) {
                let [top, bottom] = self.mesh.segments[segment].ends.map(|pin| self.place(pin));
                let crosses = |other: &&[f64; 2]| (other[UP] - top) * (other[DOWN] - bottom) < 0.0;
                count += places.iter().filter(crosses).count();
                places.push([top, bottom]);
            }
        }
        count
    }
}

//! Orders the places where segments meet a node, and moves them to save bends.

use toscope_base::sort::LeanSort;

use super::layered_graph::{DOWN, LayeredGraph, UP};
use crate::flat_graph::FlatGraph;

/// The least distance from a port that has moved to the next.
const CLEARANCE: f64 = 12.0;

/// The segments that meet a node at one place.
struct SharedPort {
    segments: Vec<usize>,
    x: f64,
    /// The mean position of their other ends.
    barycenter: f64,
}

/// Lets the ports of nodes with free ports change places, so that their segments do not cross.
pub(super) fn sort(layered: &mut LayeredGraph, graph: &FlatGraph) {
    for node in (0..layered.nodes).filter(|&node| !graph.nodes[node].has_fixed_ports) {
        for side in [UP, DOWN] {
            let mut ports = ports(layered, node, side);
            let places: Vec<_> = ports.iter().map(|port| port.x).collect();
            ports.lean_sort_by(|a, b| a.barycenter.total_cmp(&b.barycenter));
            ports.iter().zip(places).for_each(|(port, x)| port.move_to(layered, side, x));
        }
    }
}

/// Moves each port that may move to just opposite the other end of its segment, if there is room.
pub(super) fn slide(layered: &mut LayeredGraph) {
    for node in 0..layered.nodes {
        for side in [UP, DOWN] {
            let mut ports = ports(layered, node, side);
            // A port that has moved may have made room for its neighbour on either side.
            for at in (0..ports.len()).chain((0..ports.len()).rev()) {
                let [segment] = ports[at].segments[..] else { continue };
                let ends = layered.segments[segment].ends;
                let Some((least, most)) = ends[1 - side].x_range else { continue };
                let least = ports[..at].last().map_or(least, |it| least.max(it.x + CLEARANCE));
                let most = ports.get(at + 1).map_or(most, |it| most.min(it.x - CLEARANCE));
                let x = layered.x(ends[side]) - layered.vertices[node].x;
                if (least..=most).contains(&x) {
                    ports[at].x = x;
                    ports[at].move_to(layered, side, x);
                }
            }
        }
    }
}

/// The barycenters of the ports at each edge's upper and lower end.
pub(super) fn ranks(layered: &LayeredGraph) -> Vec<(f64, f64)> {
    let mut barycenters = vec![[0.0; 2]; layered.segments.len()];
    for node in 0..layered.nodes {
        for side in [UP, DOWN] {
            for port in ports(layered, node, side) {
                port.segments
                    .iter()
                    .for_each(|&segment| barycenters[segment][1 - side] = port.barycenter);
            }
        }
    }
    let chains = layered.chains.iter().map(|chain| &chain.segments);
    chains
        .map(|chain| (barycenters[chain[0]][UP], barycenters[chain[chain.len() - 1]][DOWN]))
        .collect()
}

/// From left to right.
fn ports(layered: &LayeredGraph, node: usize, side: usize) -> Vec<SharedPort> {
    let mut segments = layered.vertices[node].segments[side].clone();
    segments.lean_sort_by_key(|&segment| layered.segments[segment].net);
    let position =
        |&it: &usize| layered.vertices[layered.segments[it].ends[side].vertex].position as f64;
    let nets = segments.chunk_by(|&a, &b| layered.segments[a].net == layered.segments[b].net);
    let ports = nets.map(|segments| SharedPort {
        segments: segments.to_vec(),
        x: layered.segments[segments[0]].ends[1 - side].x,
        barycenter: segments.iter().map(position).sum::<f64>() / segments.len() as f64,
    });
    let mut ports: Vec<_> = ports.collect();
    ports.lean_sort_by(|a, b| a.x.total_cmp(&b.x));
    ports
}

impl SharedPort {
    fn move_to(&self, layered: &mut LayeredGraph, side: usize, x: f64) {
        self.segments.iter().for_each(|&segment| layered.segments[segment].ends[1 - side].x = x);
    }
}

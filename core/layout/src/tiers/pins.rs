//! Orders the places where segments meet a block, and moves them to save bends.

use toscope_base::sort::LeanSort;

use super::mesh::{DOWN, Mesh, UP};
use crate::flat::Graph;

/// The least distance from a pin that has moved to the next.
const CLEAR: f64 = 12.0;

/// The segments that meet a block at one place.
struct Joint {
    segments: Vec<usize>,
    x: f64,
    /// The mean position of their other ends.
    pull: f64,
}

/// Lets the pins of blocks with free ports change places, so that their segments do not cross.
pub(super) fn sort(mesh: &mut Mesh, graph: &Graph) {
    for block in (0..mesh.blocks).filter(|&block| !graph.blocks[block].has_fixed_ports) {
        for side in [UP, DOWN] {
            let mut joints = joints(mesh, block, side);
            let places: Vec<_> = joints.iter().map(|joint| joint.x).collect();
            joints.lean_sort_by(|a, b| a.pull.total_cmp(&b.pull));
            joints.iter().zip(places).for_each(|(joint, x)| joint.move_to(mesh, side, x));
        }
    }
}

/// Moves each pin that may move to just opposite the other end of its segment, if there is room.
pub(super) fn slide(mesh: &mut Mesh) {
    for block in 0..mesh.blocks {
        for side in [UP, DOWN] {
            let mut joints = joints(mesh, block, side);
            // A pin that has moved may have made room for its neighbour on either side.
            for at in (0..joints.len()).chain((0..joints.len()).rev()) {
                let [segment] = joints[at].segments[..] else { continue };
                let ends = mesh.segments[segment].ends;
                let Some((least, most)) = ends[1 - side].slides else { continue };
                let least = joints[..at].last().map_or(least, |it| least.max(it.x + CLEAR));
                let most = joints.get(at + 1).map_or(most, |it| most.min(it.x - CLEAR));
                let x = mesh.x(ends[side]) - mesh.vertices[block].x;
                if (least..=most).contains(&x) {
                    joints[at].x = x;
                    joints[at].move_to(mesh, side, x);
                }
            }
        }
    }
}

/// How far to the right each link's upper and lower end is pulled.
pub(super) fn ranks(mesh: &Mesh) -> Vec<(f64, f64)> {
    let mut pulls = vec![[0.0; 2]; mesh.segments.len()];
    for block in 0..mesh.blocks {
        for side in [UP, DOWN] {
            for joint in joints(mesh, block, side) {
                joint.segments.iter().for_each(|&segment| pulls[segment][1 - side] = joint.pull);
            }
        }
    }
    let paths = mesh.paths.iter().map(|path| &path.segments);
    paths.map(|path| (pulls[path[0]][UP], pulls[path[path.len() - 1]][DOWN])).collect()
}

/// From left to right.
fn joints(mesh: &Mesh, block: usize, side: usize) -> Vec<Joint> {
    let mut segments = mesh.vertices[block].segments[side].clone();
    segments.lean_sort_by_key(|&segment| mesh.segments[segment].wire);
    let position = |&it: &usize| mesh.vertices[mesh.segments[it].ends[side].vertex].position as f64;
    let wires = segments.chunk_by(|&a, &b| mesh.segments[a].wire == mesh.segments[b].wire);
    let joints = wires.map(|segments| Joint {
        segments: segments.to_vec(),
        x: mesh.segments[segments[0]].ends[1 - side].x,
        pull: segments.iter().map(position).sum::<f64>() / segments.len() as f64,
    });
    let mut joints: Vec<_> = joints.collect();
    joints.lean_sort_by(|a, b| a.x.total_cmp(&b.x));
    joints
}

impl Joint {
    fn move_to(&self, mesh: &mut Mesh, side: usize, x: f64) {
        self.segments.iter().for_each(|&segment| mesh.segments[segment].ends[1 - side].x = x);
    }
}

//! Tidies the places where links leave their trunks.
//!
//! A branch runs along one line with all others of its trunk, so what it crosses matters little.
//! What shows is whether its label is in line with its block, and its hub amid its branches.

use toscope_base::sort::LeanSort;

use super::align::space;
use super::mesh::{DOWN, Mesh, UP};

/// A hub that is nearer than this to being in line with a branch gets in line with it.
const SNAP: f64 = 48.0;

/// Moves the label of each branch to where its block is in the order of their tiers.
pub(super) fn follow_blocks(mesh: &mut Mesh) {
    // Where each vertex would be if all tiers were packed tight and centred.
    let mut places = vec![0.0; mesh.vertices.len()];
    for tier in &mesh.tiers {
        let mut right = 0.0;
        for (at, &vertex) in tier.iter().enumerate() {
            places[vertex] = right + tier[..at].last().map_or(0.0, |&it| space(mesh, it, vertex));
            right = places[vertex] + mesh.vertices[vertex].size.width;
        }
        tier.iter().for_each(|&vertex| places[vertex] -= right / 2.0);
    }
    for tier in (1..mesh.tiers.len()).step_by(2) {
        let far_end = |vertex: usize, side: usize| {
            let pin = mesh.segments[mesh.vertices[vertex].segments[side][0]].ends[side];
            places[pin.vertex] + mesh.vertices[pin.vertex].size.width / 2.0
        };
        // The others keep their order.
        let mut least = f64::NEG_INFINITY;
        let mut keyed = Vec::with_capacity(mesh.tiers[tier].len());
        for &vertex in &mesh.tiers[tier] {
            let place = match stub_side(mesh, vertex) {
                Some(side) => far_end(vertex, side),
                None => {
                    least = least.max((far_end(vertex, UP) + far_end(vertex, DOWN)) / 2.0);
                    least
                }
            };
            keyed.push((place, vertex));
        }
        keyed.lean_sort_by(|a, b| a.0.total_cmp(&b.0));
        mesh.tiers[tier] = keyed.into_iter().map(|(_, vertex)| vertex).collect();
        mesh.number(tier);
    }
}

/// Moves each hub to the middle of its branches, where that bends no other line.
pub(super) fn center_hubs(mesh: &mut Mesh) {
    let downward: Vec<_> = mesh.tiers.iter().step_by(2).flatten().copied().collect();
    // A hub follows the hubs at the ends of its branches.
    downward.iter().rev().for_each(|&hub| center(mesh, hub, DOWN));
    downward.iter().for_each(|&hub| center(mesh, hub, UP));
}

fn center(mesh: &mut Mesh, hub: usize, side: usize) {
    let segments = &mesh.vertices[hub].segments;
    let branches = segments[side].iter().map(|&segment| &mesh.segments[segment]);
    let Some(first) = branches.clone().next() else { return };
    if !mesh.is_block(hub) || branches.clone().any(|it| !it.is_branch || it.wire != first.wire) {
        return;
    }
    let label = match segments[1 - side][..] {
        [] => None,
        [only] => Some(mesh.segments[only].ends[1 - side].vertex),
        _ => return,
    };
    if label.is_some_and(|label| stub_side(mesh, label) != Some(side)) {
        return;
    }
    let ends = branches.map(|branch| mesh.x(branch.ends[side]));
    let (left, right) =
        (ends.clone().fold(f64::MAX, f64::min), ends.clone().fold(f64::MIN, f64::max));
    let middle = ((left + right) / 2.0).round();
    let to = ends.clone().find(|x| (x - middle).abs() < SNAP).unwrap_or(middle);
    let by = to - mesh.x(first.ends[1 - side]);
    let moving = [Some(hub), label].into_iter().flatten();
    if moving.clone().all(|vertex| has_room(mesh, vertex, by)) {
        moving.for_each(|vertex| mesh.vertices[vertex].x += by);
    }
}

fn has_room(mesh: &Mesh, index: usize, by: f64) -> bool {
    let vertex = &mesh.vertices[index];
    let next = vertex.position.checked_add_signed(if by < 0.0 { -1 } else { 1 });
    next.and_then(|at| mesh.tiers[vertex.tier].get(at)).is_none_or(|&next| {
        let (left, right) = if by < 0.0 { (next, index) } else { (index, next) };
        let end = mesh.vertices[left].x + mesh.vertices[left].size.width;
        mesh.vertices[right].x - end - space(mesh, left, right) >= by.abs()
    })
}

/// For the label of a branch, the side on which its block is.
fn stub_side(mesh: &Mesh, label: usize) -> Option<usize> {
    let segments = &mesh.vertices[label].segments;
    [UP, DOWN].into_iter().find(|&side| mesh.segments[segments[1 - side][0]].is_branch)
}

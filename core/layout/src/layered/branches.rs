//! Tidies the places where edges leave their trunks.
//!
//! A branch runs along one line with all others of its trunk, so what it crosses matters little.
//! What shows is whether its label is in line with its node, and its hub amid its branches.

use toscope_base::sort::LeanSort;

use super::coordinate_assignment::space;
use super::layered_graph::{DOWN, LayeredGraph, UP};

/// A hub that is nearer than this to being in line with a branch gets in line with it.
const SNAP: f64 = 48.0;

/// Moves the label of each branch to where its node is in the order of their rows.
pub(super) fn order_labels_by_nodes(layered: &mut LayeredGraph) {
    // Where each vertex would be if all rows were packed tight and centred.
    let mut places = vec![0.0; layered.vertices.len()];
    for row in &layered.rows {
        let mut right = 0.0;
        for (at, &vertex) in row.iter().enumerate() {
            places[vertex] = right + row[..at].last().map_or(0.0, |&it| space(layered, it, vertex));
            right = places[vertex] + layered.vertices[vertex].size.width;
        }
        row.iter().for_each(|&vertex| places[vertex] -= right / 2.0);
    }
    for row in (1..layered.rows.len()).step_by(2) {
        let far_end = |vertex: usize, side: usize| {
            let endpoint = layered.segments[layered.vertices[vertex].segments[side][0]].ends[side];
            places[endpoint.vertex] + layered.vertices[endpoint.vertex].size.width / 2.0
        };
        // The others keep their order.
        let mut least = f64::NEG_INFINITY;
        let mut keyed = Vec::with_capacity(layered.rows[row].len());
        for &vertex in &layered.rows[row] {
            let place = match stub_side(layered, vertex) {
                Some(side) => far_end(vertex, side),
                None => {
                    least = least.max((far_end(vertex, UP) + far_end(vertex, DOWN)) / 2.0);
                    least
                }
            };
            keyed.push((place, vertex));
        }
        keyed.lean_sort_by(|a, b| a.0.total_cmp(&b.0));
        layered.rows[row] = keyed.into_iter().map(|(_, vertex)| vertex).collect();
        layered.update_positions(row);
    }
}

/// Moves each hub to the middle of its branches, where that bends no other line.
pub(super) fn center_hubs(layered: &mut LayeredGraph) {
    let downward: Vec<_> = layered.rows.iter().step_by(2).flatten().copied().collect();
    // A hub follows the hubs at the ends of its branches.
    downward.iter().rev().for_each(|&hub| center(layered, hub, DOWN));
    downward.iter().for_each(|&hub| center(layered, hub, UP));
}

fn center(layered: &mut LayeredGraph, hub: usize, side: usize) {
    let segments = &layered.vertices[hub].segments;
    let branches = segments[side].iter().map(|&segment| &layered.segments[segment]);
    let Some(first) = branches.clone().next() else { return };
    if !layered.is_node(hub) || branches.clone().any(|it| !it.is_branch || it.net != first.net) {
        return;
    }
    let label = match segments[1 - side][..] {
        [] => None,
        [only] => Some(layered.segments[only].ends[1 - side].vertex),
        _ => return,
    };
    if label.is_some_and(|label| stub_side(layered, label) != Some(side)) {
        return;
    }
    let ends = branches.map(|branch| layered.x(branch.ends[side]));
    let (left, right) =
        (ends.clone().fold(f64::MAX, f64::min), ends.clone().fold(f64::MIN, f64::max));
    let middle = ((left + right) / 2.0).round();
    let to = ends.clone().find(|x| (x - middle).abs() < SNAP).unwrap_or(middle);
    let by = to - layered.x(first.ends[1 - side]);
    let moving = [Some(hub), label].into_iter().flatten();
    if moving.clone().all(|vertex| has_room(layered, vertex, by)) {
        moving.for_each(|vertex| layered.vertices[vertex].x += by);
    }
}

fn has_room(layered: &LayeredGraph, index: usize, by: f64) -> bool {
    let vertex = &layered.vertices[index];
    let next = vertex.position.checked_add_signed(if by < 0.0 { -1 } else { 1 });
    next.and_then(|at| layered.rows[vertex.row].get(at)).is_none_or(|&next| {
        let (left, right) = if by < 0.0 { (next, index) } else { (index, next) };
        let end = layered.vertices[left].x + layered.vertices[left].size.width;
        layered.vertices[right].x - end - space(layered, left, right) >= by.abs()
    })
}

/// For the label of a branch, the side on which its node is.
fn stub_side(layered: &LayeredGraph, label: usize) -> Option<usize> {
    let segments = &layered.vertices[label].segments;
    [UP, DOWN].into_iter().find(|&side| layered.segments[segments[1 - side][0]].is_branch)
}

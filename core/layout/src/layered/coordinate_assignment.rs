//! Places the vertices along their rows, so that segments are straight or short.
//!
//! The time for the best answer grows with the square of the size, so a large layered graph is
//! solved in chunks of some rows each.

use std::ops::Range;

use toscope_base::sort::LeanSort;

use super::layered_graph::{DOWN, LayeredGraph, UP};
use super::network_simplex::{Constraint, solve};

/// The vertices in a chunk.
const CHUNK: usize = 700;
/// However wide they are, since lines bend between two chunks.
const MIN_ROWS: usize = 8;
/// For each constraint.
const WORK: usize = 400;
const BETWEEN_NODES: f64 = 32.0;
const BESIDE_NODE: f64 = 20.0;
const BETWEEN_EDGES: f64 = 14.0;

/// A chunk may be this much wider than its widest row, to have straighter segments.
const SPREAD: f64 = 1.25;
/// A width that costs nothing, however narrow the rows are.
const FREE_WIDTH: f64 = 900.0;
/// What more width costs, against the weights of segments.
const WIDTH_WEIGHT: i64 = 40;
/// How far a chunk may stand out from the first, as a share of the widest row.
const DRIFT: f64 = 0.1;

pub(super) fn assign_coordinates(layered: &mut LayeredGraph) {
    let drift = DRIFT * widest(layered, 0..layered.rows.len());
    let mut first = 0;
    while first < layered.rows.len() {
        let chunk = first..chunk_end(layered, first);
        solve_chunk(layered, chunk.clone());
        if first > 0 {
            let by = offset_below(layered, first - 1).clamp(-drift, drift).round();
            layered.rows[chunk.clone()]
                .iter()
                .flatten()
                .for_each(|&it| layered.vertices[it].x += by);
        }
        first = chunk.end;
    }
}

/// The least width that holds each of these rows.
fn widest(layered: &LayeredGraph, rows: Range<usize>) -> f64 {
    let width = |row: &Vec<usize>| {
        let spaces: f64 = row.windows(2).map(|pair| space(layered, pair[0], pair[1])).sum();
        spaces + row.iter().map(|&vertex| layered.vertices[vertex].size.width).sum::<f64>()
    };
    layered.rows[rows].iter().map(width).fold(0.0, f64::max)
}

/// Where few segments pass, since most of those will bend.
fn chunk_end(layered: &LayeredGraph, first: usize) -> usize {
    let mut count = 0;
    let is_full = |row: &usize| {
        count += layered.rows[*row].len();
        count > CHUNK
    };

    let Some(full) = (first..layered.rows.len()).find(is_full) else { return layered.rows.len() };
    let last = full.max(first + MIN_ROWS).min(layered.rows.len() - 1);
    let lasts = ((first + last).div_ceil(2)..=last).rev();
    let passing =
        |&row: &usize| layered.below(row).map(|it| layered.segments[it].weight).sum::<i64>();
    lasts.min_by_key(passing).unwrap_or(last) + 1
}

/// Centres the chunk on 0.
fn solve_chunk(layered: &mut LayeredGraph, chunk: Range<usize>) {
    // Without their neighbours, nothing would hold the vertices of its outer rows.
    let rows = chunk.start.saturating_sub(1)..layered.rows.len().min(chunk.end + 1);
    // Two bounds keep a long graph from winding.
    let (left, right) = (0, 1);
    let gap = (SPREAD * widest(layered, rows.clone())).max(FREE_WIDTH) as i64;
    let mut constraints = vec![Constraint { low: left, high: right, gap, weight: WIDTH_WEIGHT }];
    let apart = |low, high, gap: f64| Constraint { low, high, gap: gap.ceil() as i64, weight: 0 };
    // The first variable of each row.
    let mut firsts = Vec::with_capacity(rows.len());
    let mut count = 2;
    for row in &layered.rows[rows.clone()] {
        firsts.push(count);
        let (mut before, mut gap) = (left, 0.0);
        for (at, &vertex) in row.iter().enumerate() {
            constraints.push(apart(before, count, gap));
            let space = row.get(at + 1).map_or(0.0, |&next| space(layered, vertex, next));
            (before, gap) = (count, layered.vertices[vertex].size.width + space);
            count += 1;
        }
        constraints.push(apart(before, right, gap));
    }
    let variable = |layered: &LayeredGraph, vertex: usize| {
        firsts[layered.vertices[vertex].row - rows.start] + layered.vertices[vertex].position
    };
    // A variable to the left of both ends of a segment is nearest to them when it is straight.
    for segment in (rows.start..rows.end - 1).flat_map(|row| layered.below(row)) {
        let weight = layered.segments[segment].weight;
        for endpoint in layered.segments[segment].ends {
            let (high, gap) = (variable(layered, endpoint.vertex), -endpoint.x as i64);
            constraints.push(Constraint { low: count, high, gap, weight });
        }
        count += 1;
    }
    let values = solve(count, &constraints, WORK * constraints.len());
    let middle = (values[left] + values[right]) / 2;
    for &vertex in layered.rows[chunk].iter().flatten() {
        layered.vertices[vertex].x = (values[variable(layered, vertex)] - middle) as f64;
    }
}

/// Between two neighbours in a row.
pub(super) fn space(layered: &LayeredGraph, a: usize, b: usize) -> f64 {
    match (layered.is_node(a), layered.is_node(b)) {
        (true, true) => BETWEEN_NODES,
        (false, false) => BETWEEN_EDGES,
        _ => BESIDE_NODE,
    }
}

/// How far to move all that is below a row, for the segments between to be shortest.
fn offset_below(layered: &LayeredGraph, row: usize) -> f64 {
    let segments = layered.below(row).map(|segment| &layered.segments[segment]);
    let offsets = segments.map(|it| layered.x(it.ends[UP]) - layered.x(it.ends[DOWN]));
    let mut offsets: Vec<_> = offsets.collect();
    offsets.lean_sort_by(f64::total_cmp);
    offsets.get(offsets.len() / 2).copied().unwrap_or_default()
}

//! Places the vertices along their tiers, so that segments are straight or short.
//!
//! The time for the best answer grows with the square of the size, so a large mesh is solved in
//! slabs of some tiers each.

use std::ops::Range;

use toscope_base::sort::LeanSort;

use super::mesh::{DOWN, Mesh, UP};
use super::simplex::{Constraint, solve};

/// The vertices in a slab.
const SLAB: usize = 700;
/// However wide they are, since lines bend between two slabs.
const LEAST_TIERS: usize = 8;
/// For each constraint.
const WORK: usize = 400;
const BETWEEN_BLOCKS: f64 = 32.0;
const BESIDE_BLOCK: f64 = 20.0;
const BETWEEN_LINKS: f64 = 14.0;

/// A slab may be this much wider than its widest tier, to have straighter segments.
const SPREAD: f64 = 1.25;
/// A width that costs nothing, however narrow the tiers are.
const FREE_WIDTH: f64 = 900.0;
/// What more width costs, against the weights of segments.
const WALL: i64 = 40;
/// How far a slab may stand out from the first, as a share of the widest tier.
const DRIFT: f64 = 0.1;

pub(super) fn align(mesh: &mut Mesh) {
    let drift = DRIFT * widest(mesh, 0..mesh.tiers.len());
    let mut first = 0;
    while first < mesh.tiers.len() {
        let slab = first..slab_end(mesh, first);
        solve_slab(mesh, slab.clone());
        if first > 0 {
            let by = offset_below(mesh, first - 1).clamp(-drift, drift).round();
            mesh.tiers[slab.clone()].iter().flatten().for_each(|&it| mesh.vertices[it].x += by);
        }
        first = slab.end;
    }
}

/// The least width that holds each of these tiers.
fn widest(mesh: &Mesh, tiers: Range<usize>) -> f64 {
    let width = |tier: &Vec<usize>| {
        let spaces: f64 = tier.windows(2).map(|pair| space(mesh, pair[0], pair[1])).sum();
        spaces + tier.iter().map(|&vertex| mesh.vertices[vertex].size.width).sum::<f64>()
    };
    mesh.tiers[tiers].iter().map(width).fold(0.0, f64::max)
}

/// Where few segments pass, since most of those will bend.
fn slab_end(mesh: &Mesh, first: usize) -> usize {
    let mut count = 0;
    let is_full = |tier: &usize| {
        count += mesh.tiers[*tier].len();
        count > SLAB
    };

    let Some(full) = (first..mesh.tiers.len()).find(is_full) else { return mesh.tiers.len() };
    let last = full.max(first + LEAST_TIERS).min(mesh.tiers.len() - 1);
    let lasts = ((first + last).div_ceil(2)..=last).rev();
    let passing = |&tier: &usize| mesh.below(tier).map(|it| mesh.segments[it].weight).sum::<i64>();
    lasts.min_by_key(passing).unwrap_or(last) + 1
}

/// Centres the slab on 0.
fn solve_slab(mesh: &mut Mesh, slab: Range<usize>) {
    // Without their neighbours, nothing would hold the vertices of its outer tiers.
    let tiers = slab.start.saturating_sub(1)..mesh.tiers.len().min(slab.end + 1);
    // Two walls keep a long graph from winding.
    let (left, right) = (0, 1);
    let gap = (SPREAD * widest(mesh, tiers.clone())).max(FREE_WIDTH) as i64;
    let mut constraints = vec![Constraint { low: left, high: right, gap, weight: WALL }];
    let apart = |low, high, gap: f64| Constraint { low, high, gap: gap.ceil() as i64, weight: 0 };
    // The first variable of each tier.
    let mut firsts = Vec::with_capacity(tiers.len());
    let mut count = 2;
    for tier in &mesh.tiers[tiers.clone()] {
        firsts.push(count);
        let (mut before, mut gap) = (left, 0.0);
        for (at, &vertex) in tier.iter().enumerate() {
            constraints.push(apart(before, count, gap));
            let space = tier.get(at + 1).map_or(0.0, |&next| space(mesh, vertex, next));
            (before, gap) = (count, mesh.vertices[vertex].size.width + space);
            count += 1;
        }
        constraints.push(apart(before, right, gap));
    }
    let variable = |mesh: &Mesh, vertex: usize| {
        firsts[mesh.vertices[vertex].tier - tiers.start] + mesh.vertices[vertex].position
    };
    // A variable to the left of both ends of a segment is nearest to them when it is straight.
    for segment in (tiers.start..tiers.end - 1).flat_map(|tier| mesh.below(tier)) {
        let weight = mesh.segments[segment].weight;
        for pin in mesh.segments[segment].ends {
            let (high, gap) = (variable(mesh, pin.vertex), -pin.x as i64);
            constraints.push(Constraint { low: count, high, gap, weight });
        }
        count += 1;
    }
    let values = solve(count, &constraints, WORK * constraints.len());
    let middle = (values[left] + values[right]) / 2;
    for &vertex in mesh.tiers[slab].iter().flatten() {
        mesh.vertices[vertex].x = (values[variable(mesh, vertex)] - middle) as f64;
    }
}

/// Between two neighbours in a tier.
pub(super) fn space(mesh: &Mesh, a: usize, b: usize) -> f64 {
    match (mesh.is_block(a), mesh.is_block(b)) {
        (true, true) => BETWEEN_BLOCKS,
        (false, false) => BETWEEN_LINKS,
        _ => BESIDE_BLOCK,
    }
}

/// How far to move all that is below a tier, for the segments between to be shortest.
fn offset_below(mesh: &Mesh, tier: usize) -> f64 {
    let segments = mesh.below(tier).map(|segment| &mesh.segments[segment]);
    let offsets = segments.map(|it| mesh.x(it.ends[UP]) - mesh.x(it.ends[DOWN]));
    let mut offsets: Vec<_> = offsets.collect();
    offsets.lean_sort_by(f64::total_cmp);
    offsets.get(offsets.len() / 2).copied().unwrap_or_default()
}

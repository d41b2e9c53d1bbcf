//! Stacks the tiers with their channels between, and joins the segments of each link.

use super::channel::{self, Crossing};
use super::mesh::{DOWN, Mesh, Path, UP};
use crate::flat::{Drawing, Graph, Trace};
use crate::geometry::Point;
use crate::route::corners;

const TRACK: f64 = 10.0;
/// The height of a channel with no tracks.
const BARE: f64 = 22.0;
/// From a track to a block, which leaves room for an arrowhead, and to a label.
const FROM_BLOCK: f64 = 18.0;
const FROM_LABEL: f64 = 12.0;

/// The heights of a tier, and of the first track below it.
struct Band {
    top: f64,
    height: f64,
    first_track: f64,
}

pub(super) fn trace(mesh: &Mesh, graph: &Graph) -> Drawing {
    let mut crossings = vec![Crossing::default(); mesh.segments.len()];
    let mut bands = Vec::with_capacity(mesh.tiers.len());
    let mut top = 0.0;
    for (tier, vertices) in mesh.tiers.iter().enumerate() {
        let height = vertices.iter().map(|&it| mesh.vertices[it].size.height).fold(0.0, f64::max);
        let (before, after) =
            if tier % 2 == 0 { (FROM_BLOCK, FROM_LABEL) } else { (FROM_LABEL, FROM_BLOCK) };
        let first_track = top + height + before;
        bands.push(Band { top, height, first_track });
        top = match channel::route(mesh, tier, &mut crossings) {
            0 => top + height + BARE,
            tracks => first_track + TRACK * (tracks - 1) as f64 + after,
        };
    }
    let blocks = mesh.vertices[..mesh.blocks].iter();
    let blocks = blocks.map(|block| Point::new(block.x, bands[block.tier].top));
    let links = graph.links.iter().zip(&mesh.paths).map(|(link, path)| {
        let label = &mesh.vertices[path.label];
        let band = &bands[label.tier];
        let y = band.top + ((band.height - label.size.height) / 2.0).round();
        let points = join(mesh, path, &bands, &crossings);
        Trace { points, label: link.label.map(|_| Point::new(label.x, y)) }
    });
    Drawing { blocks: blocks.collect(), links: links.collect(), ..Drawing::default() }
}

fn join(mesh: &Mesh, path: &Path, bands: &[Band], crossings: &[Crossing]) -> Vec<Point> {
    let first = mesh.segments[path.segments[0]].ends[UP];
    let last = mesh.segments[path.segments[path.segments.len() - 1]].ends[DOWN];
    let (source, target) = (&mesh.vertices[first.vertex], &mesh.vertices[last.vertex]);
    let mut points = vec![Point::new(mesh.x(first), bands[source.tier].top + source.size.height)];
    for (&segment, band) in path.segments.iter().zip(&bands[source.tier..]) {
        let [mut from, to] = mesh.segments[segment].ends.map(|pin| mesh.x(pin));
        let Crossing { track, detour } = crossings[segment];
        for (track, x) in detour.into_iter().chain([(track, to)]) {
            if x != from {
                let y = band.first_track + TRACK * track as f64;
                points.extend([Point::new(from, y), Point::new(x, y)]);
                from = x;
            }
        }
    }
    points.push(Point::new(mesh.x(last), bands[target.tier].top));
    corners(points)
}

//! Stacks the rows with their channels between, and joins the segments of each edge.

use super::channel_routing::{self, TrackAssignment};
use super::layered_graph::{Chain, DOWN, LayeredGraph, UP};
use crate::flat_graph::{Drawing, EdgeRoute, FlatGraph};
use crate::geometry::Point;
use crate::route::corners;

const TRACK: f64 = 10.0;
/// The height of a channel with no tracks.
const EMPTY_CHANNEL: f64 = 22.0;
/// From a track to a node, which leaves room for an arrowhead, and to a label.
const FROM_NODE: f64 = 18.0;
const FROM_LABEL: f64 = 12.0;

/// The heights of a row, and of the first track below it.
struct RowExtent {
    top: f64,
    height: f64,
    first_track: f64,
}

pub(super) fn route_edges(layered: &LayeredGraph, graph: &FlatGraph) -> Drawing {
    let mut assignments = vec![TrackAssignment::default(); layered.segments.len()];
    let mut extents = Vec::with_capacity(layered.rows.len());
    let mut top = 0.0;
    for (row, vertices) in layered.rows.iter().enumerate() {
        let height =
            vertices.iter().map(|&it| layered.vertices[it].size.height).fold(0.0, f64::max);
        let (before, after) =
            if row % 2 == 0 { (FROM_NODE, FROM_LABEL) } else { (FROM_LABEL, FROM_NODE) };
        let first_track = top + height + before;
        extents.push(RowExtent { top, height, first_track });
        top = match channel_routing::route(layered, row, &mut assignments) {
            0 => top + height + EMPTY_CHANNEL,
            tracks => first_track + TRACK * (tracks - 1) as f64 + after,
        };
    }
    let nodes = layered.vertices[..layered.nodes].iter();
    let nodes = nodes.map(|node| Point::new(node.x, extents[node.row].top));
    let edges = graph.edges.iter().zip(&layered.chains).map(|(edge, chain)| {
        let label = &layered.vertices[chain.label];
        let extent = &extents[label.row];
        let y = extent.top + ((extent.height - label.size.height) / 2.0).round();
        let points = join(layered, chain, &extents, &assignments);
        EdgeRoute { points, label: edge.label.map(|_| Point::new(label.x, y)) }
    });
    Drawing { nodes: nodes.collect(), edges: edges.collect(), ..Drawing::default() }
}

fn join(
    layered: &LayeredGraph,
    chain: &Chain,
    extents: &[RowExtent],
    assignments: &[TrackAssignment],
) -> Vec<Point> {
    let first = layered.segments[chain.segments[0]].ends[UP];
    let last = layered.segments[chain.segments[chain.segments.len() - 1]].ends[DOWN];
    let (source, target) = (&layered.vertices[first.vertex], &layered.vertices[last.vertex]);
    let mut points =
        vec![Point::new(layered.x(first), extents[source.row].top + source.size.height)];
    for (&segment, extent) in chain.segments.iter().zip(&extents[source.row..]) {
        let [mut from, to] = layered.segments[segment].ends.map(|endpoint| layered.x(endpoint));
        let TrackAssignment { track, dogleg } = assignments[segment];
        for (track, x) in dogleg.into_iter().chain([(track, to)]) {
            if x != from {
                let y = extent.first_track + TRACK * track as f64;
                points.extend([Point::new(from, y), Point::new(x, y)]);
                from = x;
            }
        }
    }
    points.push(Point::new(layered.x(last), extents[target.row].top));
    corners(points)
}

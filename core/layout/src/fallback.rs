//! Draws a graph with too many long edges for layers: nodes in rows, edges round the right side.
//!
//! An edge has a track of its own below the row that it leaves and above the row that it enters,
//! and a lane in the margin between the two. So it passes through no node and no label.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;

use crate::flat_graph::{Drawing, EdgeRoute, FlatGraph};
use crate::geometry::Point;

const GAP: f64 = 24.0;
const TRACK: f64 = 8.0;

pub(crate) fn draw(graph: &FlatGraph, layers: &[usize]) -> Drawing {
    let mut ends = vec![(Vec::new(), Vec::new()); graph.nodes.len()];
    for (index, edge) in graph.edges.iter().enumerate() {
        edge.to.inspect(|port| ends[port.node].0.push(index));
        edge.from.inspect(|port| ends[port.node].1.push(index));
    }
    let mut nodes = vec![Point::default(); graph.nodes.len()];
    // The heights at which each edge goes out to the margin, and comes back.
    let mut tracks = vec![(f64::NEG_INFINITY, f64::INFINITY); graph.edges.len()];
    let (mut y, mut right) = (0.0, 0.0f64);
    for row in rows(graph, layers) {
        for &edge in row.iter().flat_map(|&node| &ends[node].0) {
            y += TRACK;
            tracks[edge].1 = y;
        }
        y += GAP;
        let (mut x, mut height) = (0.0, 0.0f64);
        for &node in &row {
            nodes[node] = Point::new(x, y);
            x += graph.nodes[node].size.width + GAP;
            height = height.max(graph.nodes[node].size.height);
        }
        right = right.max(x);
        y += height + GAP;
        for &edge in row.iter().rev().flat_map(|&node| &ends[node].1) {
            let room = graph.edges[edge].label.map_or(0.0, |label| label.height);
            tracks[edge].0 = y + room / 2.0;
            y += room + TRACK;
        }
    }

    let labels = graph.edges.iter().filter_map(|edge| edge.label);
    let margin = right + labels.map(|label| label.width).fold(0.0, f64::max) + GAP;
    let edges = graph.edges.iter().zip(&tracks).zip(lanes_with_trunks(graph, &tracks));
    let edges = edges.map(|((edge, &(out, back)), lane)| {
        let lane = margin + TRACK * lane as f64;
        let mut points = Vec::new();
        if let Some(port) = edge.from {
            let height = graph.nodes[port.node].size.height;
            let start = nodes[port.node].moved(Point::new(port.x, height));
            points.extend([start, Point::new(start.x, out), Point::new(lane, out)]);
        }
        if let Some(port) = edge.to {
            let end = nodes[port.node].moved(Point::new(port.x, 0.0));
            points.extend([Point::new(lane, back), Point::new(end.x, back), end]);
        }
        EdgeRoute {
            points,
            label: edge.label.map(|size| Point::new(right, out - size.height / 2.0)),
        }
    });
    let edges = edges.collect();
    Drawing { nodes, edges, ..Drawing::default() }
}

/// The nodes in the order of their layers, in rows of a width that makes the whole about square.
fn rows(graph: &FlatGraph, layers: &[usize]) -> Vec<Vec<usize>> {
    let mut order: Vec<_> = (0..graph.nodes.len()).collect();
    order.lean_sort_by_key(|&node| layers[node]);
    let length: f64 = graph.nodes.iter().map(|node| node.size.width + GAP).sum();
    let area = graph.nodes.iter().map(|it| (it.size.width + GAP) * (it.size.height + 2.0 * GAP));
    let track_height = graph.edges.len() as f64 * (GAP + 2.0 * TRACK);
    let count = (length * length / area.sum::<f64>()).sqrt().min(length / track_height).max(1.0);
    let (mut rows, mut x) = (vec![Vec::new()], 0.0);
    for node in order {
        if x >= length / count {
            rows.push(Vec::new());
            x = 0.0;
        }
        x += graph.nodes[node].size.width + GAP;
        rows.last_mut().into_iter().for_each(|row| row.push(node));
    }
    rows
}

/// The edges of a trunk that goes on outside have one lane.
fn lanes_with_trunks(graph: &FlatGraph, stretches: &[(f64, f64)]) -> Vec<usize> {
    let mut stretches = stretches.to_vec();
    let mut firsts = FxHashMap::default();
    let mut owners = Vec::with_capacity(stretches.len());
    for (index, edge) in graph.edges.iter().enumerate() {
        let owner = edge.open_trunk().map_or(index, |id| *firsts.entry(id).or_insert(index));
        let (own, theirs) = (stretches[index], stretches[owner]);
        stretches[owner] = (own.0.min(theirs.0), own.1.max(theirs.1));
        owners.push(owner);
    }
    let lanes = lanes(&stretches);
    owners.into_iter().map(|owner| lanes[owner]).collect()
}

/// A lane for each stretch of the margin, such that those in one lane do not meet.
fn lanes(stretches: &[(f64, f64)]) -> Vec<usize> {
    let span = |edge: usize| {
        let (a, b) = stretches[edge];
        (a.min(b) as i64, a.max(b) as i64)
    };
    let mut order: Vec<_> = (0..stretches.len()).collect();
    order.lean_sort_by_key(|&edge| span(edge));
    let mut lanes = vec![0; stretches.len()];
    let mut busy_until = BinaryHeap::new();
    for edge in order {
        let (top, bottom) = span(edge);
        lanes[edge] = match busy_until.peek() {
            Some(&Reverse((end, lane))) if end < top => {
                busy_until.pop();
                lane
            }
            _ => busy_until.len(),
        };
        busy_until.push(Reverse((bottom, lanes[edge])));
    }
    lanes
}

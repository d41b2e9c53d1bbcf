//! The last resort, for a graph with very many long links: blocks in rows, links round the right side.
//!
//! A link has a track of its own below the row that it leaves and above the row that it enters,
//! and a lane in the margin between the two. So it passes through no block and no label.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;

use crate::flat::{Drawing, Graph, Trace};
use crate::geometry::Point;

const GAP: f64 = 24.0;
const TRACK: f64 = 8.0;

pub(crate) fn draw(graph: &Graph, layers: &[usize]) -> Drawing {
    let mut ends = vec![(Vec::new(), Vec::new()); graph.blocks.len()];
    for (index, link) in graph.links.iter().enumerate() {
        link.to.inspect(|port| ends[port.block].0.push(index));
        link.from.inspect(|port| ends[port.block].1.push(index));
    }
    let mut blocks = vec![Point::default(); graph.blocks.len()];
    // The heights at which each link goes out to the margin, and comes back.
    let mut tracks = vec![(f64::NEG_INFINITY, f64::INFINITY); graph.links.len()];
    let (mut y, mut right) = (0.0, 0.0f64);
    for row in rows(graph, layers) {
        for &link in row.iter().flat_map(|&block| &ends[block].0) {
            y += TRACK;
            tracks[link].1 = y;
        }
        y += GAP;
        let (mut x, mut height) = (0.0, 0.0f64);
        for &block in &row {
            blocks[block] = Point::new(x, y);
            x += graph.blocks[block].size.width + GAP;
            height = height.max(graph.blocks[block].size.height);
        }
        right = right.max(x);
        y += height + GAP;
        for &link in row.iter().rev().flat_map(|&block| &ends[block].1) {
            let room = graph.links[link].label.map_or(0.0, |label| label.height);
            tracks[link].0 = y + room / 2.0;
            y += room + TRACK;
        }
    }

    let labels = graph.links.iter().filter_map(|link| link.label);
    let margin = right + labels.map(|label| label.width).fold(0.0, f64::max) + GAP;
    let links = graph.links.iter().zip(&tracks).zip(lanes_with_trunks(graph, &tracks));
    let links = links.map(|((link, &(out, back)), lane)| {
        let lane = margin + TRACK * lane as f64;
        let mut points = Vec::new();
        if let Some(port) = link.from {
            let height = graph.blocks[port.block].size.height;
            let start = blocks[port.block].moved(Point::new(port.x, height));
            points.extend([start, Point::new(start.x, out), Point::new(lane, out)]);
        }
        if let Some(port) = link.to {
            let end = blocks[port.block].moved(Point::new(port.x, 0.0));
            points.extend([Point::new(lane, back), Point::new(end.x, back), end]);
        }
        Trace { points, label: link.label.map(|size| Point::new(right, out - size.height / 2.0)) }
    });
    let links = links.collect();
    Drawing { blocks, links, ..Drawing::default() }
}

/// The blocks in the order of their layers, in rows of a width that makes the whole about square.
fn rows(graph: &Graph, layers: &[usize]) -> Vec<Vec<usize>> {
    let mut order: Vec<_> = (0..graph.blocks.len()).collect();
    order.lean_sort_by_key(|&block| layers[block]);
    let length: f64 = graph.blocks.iter().map(|block| block.size.width + GAP).sum();
    let area = graph.blocks.iter().map(|it| (it.size.width + GAP) * (it.size.height + 2.0 * GAP));
    let track_height = graph.links.len() as f64 * (GAP + 2.0 * TRACK);
    let count = (length * length / area.sum::<f64>()).sqrt().min(length / track_height).max(1.0);
    let (mut rows, mut x) = (vec![Vec::new()], 0.0);
    for block in order {
        if x >= length / count {
            rows.push(Vec::new());
            x = 0.0;
        }
        x += graph.blocks[block].size.width + GAP;
        rows.last_mut().into_iter().for_each(|row| row.push(block));
    }
    rows
}

/// The links of a trunk that goes on outside have one lane.
fn lanes_with_trunks(graph: &Graph, stretches: &[(f64, f64)]) -> Vec<usize> {
    let mut stretches = stretches.to_vec();
    let mut firsts = FxHashMap::default();
    let mut owners = Vec::with_capacity(stretches.len());
    for (index, link) in graph.links.iter().enumerate() {
        let owner = link.open_trunk().map_or(index, |id| *firsts.entry(id).or_insert(index));
        let (own, theirs) = (stretches[index], stretches[owner]);
        stretches[owner] = (own.0.min(theirs.0), own.1.max(theirs.1));
        owners.push(owner);
    }
    let lanes = lanes(&stretches);
    owners.into_iter().map(|owner| lanes[owner]).collect()
}

/// A lane for each stretch of the margin, such that those in one lane do not meet.
fn lanes(stretches: &[(f64, f64)]) -> Vec<usize> {
    let span = |link: usize| {
        let (a, b) = stretches[link];
        (a.min(b) as i64, a.max(b) as i64)
    };
    let mut order: Vec<_> = (0..stretches.len()).collect();
    order.lean_sort_by_key(|&link| span(link));
    let mut lanes = vec![0; stretches.len()];
    let mut busy_until = BinaryHeap::new();
    for link in order {
        let (top, bottom) = span(link);
        lanes[link] = match busy_until.peek() {
            Some(&Reverse((end, lane))) if end < top => {
                busy_until.pop();
                lane
            }
            _ => busy_until.len(),
        };
        busy_until.push(Reverse((bottom, lanes[link])));
    }
    lanes
}

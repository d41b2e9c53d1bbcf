//! Takes needless bends out of a drawing.

use super::flat::{Drawing, Graph, Port};
use super::ports::BADGE_ROOM;
use crate::diagram::geometry::{Point, Rect};
use crate::diagram::route::corners;

/// The least distance from a moved line to anything else.
const CLEAR: f64 = 11.0;
/// Keeps the end of a line off the rounded corners of its block.
const CORNER: f64 = 14.0;

pub(super) fn straighten(graph: &Graph, drawing: &mut Drawing) {
    trim_open_ends(graph, drawing);
    let solids: Vec<_> = graph.solids(drawing).collect();
    // A line that has moved may have made room for its neighbour.
    for _ in 0..2 {
        for (index, link) in graph.links.iter().enumerate() {
            for port in [link.from, link.to] {
                port.inspect(|&port| slide(graph, drawing, &solids, index, port));
                drawing.links[index].points.reverse();
            }
        }
    }
}

/// Above and below all blocks and labels only open ends run, and nothing there is worth a bend.
fn trim_open_ends(graph: &Graph, drawing: &mut Drawing) {
    let Some(solid) = graph.solids(drawing).reduce(Rect::union) else { return };
    for trace in &mut drawing.links {
        trace.points.retain(|point| (solid.y..=solid.bottom()).contains(&point.y));
    }
}

/// Moves the first point of a link along its block, if that saves the first two bends.
fn slide(graph: &Graph, drawing: &mut Drawing, solids: &[Rect], link: usize, port: Port) {
    let trace = &drawing.links[link];
    let (&[start, bend, next, ..], Some(from)) = (&trace.points[..], port.slides_from) else {
        return;
    };
    let (left, block) = (drawing.blocks[port.block].x, &graph.blocks[port.block]);
    if !(left + from + CORNER..=left + block.size.width - block.margin - BADGE_ROOM)
        .contains(&next.x)
    {
        return;
    }
    let moved = Point::new(next.x, start.y);
    // All that the line would sweep over on its way, and pass close by afterwards.
    let swept = Rect::at(start).union(Rect::at(next));
    let beside = Rect { x: next.x - CLEAR, width: 2.0 * CLEAR, ..swept };
    let others = drawing.links.iter().enumerate().filter(|&(other, _)| other != link);
    let lines = others.flat_map(|(_, trace)| {
        let segments = trace.points.windows(2).map(|it| Rect::at(it[0]).union(Rect::at(it[1])));
        // A line with an open end may be a single point.
        segments.chain([Rect::at(trace.start()).grown(1.0)])
    });
    let old = Rect::at(start).union(Rect::at(bend));
    if solids.iter().copied().chain(lines).any(|it| it.overlaps(beside.union(old))) {
        return;
    }
    let rest = trace.points[2..].iter().copied();
    drawing.links[link].points = corners(std::iter::once(moved).chain(rest));
}

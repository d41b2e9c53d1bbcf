//! Takes needless bends out of a drawing.

use crate::flat::{Drawing, Graph, Port};
use crate::geometry::{Point, Rect};
use crate::route::corners;

/// The least distance from a moved line to anything else.
const CLEAR: f64 = 11.0;
/// Each link is held against all others, so a graph with more keeps its bends.
const MOST_LINKS: usize = 80;

pub(crate) fn straighten(graph: &Graph, mut drawing: Drawing) -> Drawing {
    trim_open_ends(graph, &mut drawing);
    if graph.links.len() > MOST_LINKS || graph.has_trunks() {
        return drawing;
    }
    let solids: Vec<_> = graph.solids(&drawing).collect();
    // A line that has moved may have made room for its neighbour.
    for _ in 0..2 {
        for (index, link) in graph.links.iter().enumerate() {
            for port in [link.from, link.to] {
                port.inspect(|&port| slide(&mut drawing, &solids, index, port));
                drawing.links[index].points.reverse();
            }
        }
    }
    drawing
}

/// Above and below all blocks and labels only open ends run, and nothing there is worth a bend,
/// but for branches that join their trunk.
fn trim_open_ends(graph: &Graph, drawing: &mut Drawing) {
    let branches = drawing.links.iter().zip(&graph.links).filter(|it| it.1.open_trunk().is_some());
    let bends = branches.flat_map(|(trace, _)| trace.points.windows(3).map(|it| Rect::at(it[1])));
    let Some(solid) = graph.solids(drawing).chain(bends).reduce(Rect::union) else { return };
    for trace in &mut drawing.links {
        trace.points.retain(|point| (solid.y..=solid.bottom()).contains(&point.y));
    }
}

/// Moves the first point of a link along its block, if that saves the first two bends.
fn slide(drawing: &mut Drawing, solids: &[Rect], link: usize, port: Port) {
    let trace = &drawing.links[link];
    let (&[start, bend, next, ..], Some((least, most))) = (&trace.points[..], port.slides) else {
        return;
    };
    if !(least..=most).contains(&(next.x - drawing.blocks[port.block].x)) {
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

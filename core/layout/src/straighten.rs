//! Takes needless bends out of a drawing.

use crate::flat_graph::{Drawing, FlatGraph, Port};
use crate::geometry::{Point, Rect};
use crate::route::corners;

/// The least distance from a moved line to anything else.
const CLEARANCE: f64 = 11.0;
/// Each edge is tested against all others, so a graph with more keeps its bends.
const MAX_EDGES: usize = 80;

pub(crate) fn straighten(graph: &FlatGraph, mut drawing: Drawing) -> Drawing {
    trim_open_ends(graph, &mut drawing);
    if graph.edges.len() > MAX_EDGES || graph.has_trunks() {
        return drawing;
    }
    let boxes: Vec<_> = graph.boxes(&drawing).collect();
    // A line that has moved may have made room for its neighbour.
    for _ in 0..2 {
        for (index, edge) in graph.edges.iter().enumerate() {
            for port in [edge.from, edge.to] {
                port.inspect(|&port| slide(&mut drawing, &boxes, index, port));
                drawing.edges[index].points.reverse();
            }
        }
    }
    drawing
}

/// Above and below all nodes and labels only open ends run, and nothing there is worth a bend,
/// but for branches that join their trunk.
fn trim_open_ends(graph: &FlatGraph, drawing: &mut Drawing) {
    let branches = drawing.edges.iter().zip(&graph.edges).filter(|it| it.1.open_trunk().is_some());
    let bends = branches.flat_map(|(route, _)| route.points.windows(3).map(|it| Rect::at(it[1])));
    let Some(bounds) = graph.boxes(drawing).chain(bends).reduce(Rect::union) else { return };
    for route in &mut drawing.edges {
        route.points.retain(|point| (bounds.y..=bounds.bottom()).contains(&point.y));
    }
}

/// Moves the first point of an edge along its node, if that saves the first two bends.
fn slide(drawing: &mut Drawing, boxes: &[Rect], edge: usize, port: Port) {
    let route = &drawing.edges[edge];
    let (&[start, bend, next, ..], Some((least, most))) = (&route.points[..], port.x_range) else {
        return;
    };
    if !(least..=most).contains(&(next.x - drawing.nodes[port.node].x)) {
        return;
    }
    let moved = Point::new(next.x, start.y);
    // All that the line would sweep over on its way, and pass close by afterwards.
    let swept = Rect::at(start).union(Rect::at(next));
    let beside = Rect { x: next.x - CLEARANCE, width: 2.0 * CLEARANCE, ..swept };
    let others = drawing.edges.iter().enumerate().filter(|&(other, _)| other != edge);
    let lines = others.flat_map(|(_, route)| {
        let segments = route.points.windows(2).map(|it| Rect::at(it[0]).union(Rect::at(it[1])));
        // A line with an open end may be a single point.
        segments.chain([Rect::at(route.start()).grown(1.0)])
    });
    let old = Rect::at(start).union(Rect::at(bend));
    if boxes.iter().copied().chain(lines).any(|it| it.overlaps(beside.union(old))) {
        return;
    }
    let rest = route.points[2..].iter().copied();
    drawing.edges[edge].points = corners(std::iter::once(moved).chain(rest));
}

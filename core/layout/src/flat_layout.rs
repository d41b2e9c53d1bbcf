//! Draws a flat graph: in layers, straightened and folded, or else in plain rows.

use crate::flat_graph::{Drawing, EdgeRoute, FlatEdge, FlatGraph};
use crate::fold::fold;
use crate::geometry::{Point, Rect};
use crate::orientation::Viewport;
use crate::straighten::straighten;
use crate::{fallback, layered};

pub(crate) fn draw(graph: &FlatGraph, viewport: Viewport) -> Drawing {
    if let Some(drawing) = draw_lone_node(graph) {
        return drawing;
    }
    let layers = layers(graph, viewport);
    let Some(drawing) = layered::draw(graph, &layers) else {
        return cropped(graph, fallback::draw(graph, &layers));
    };
    let mut drawing = cropped(graph, straighten(graph, drawing));
    fold(graph, &mut drawing, viewport);
    cropped(graph, drawing)
}

/// The layer of each node.
pub(crate) fn layers(graph: &FlatGraph, viewport: Viewport) -> Vec<usize> {
    let layers = layered::assign_layers(graph);
    layered::wrap(graph, &layers, viewport).unwrap_or(layers)
}

/// One node with unlabelled, open edges needs no layout.
fn draw_lone_node(graph: &FlatGraph) -> Option<Drawing> {
    let [node] = &graph.nodes[..] else { return None };
    let straight = |edge: &FlatEdge| {
        let point = match (edge.from, edge.to, edge.label) {
            (Some(from), None, None) => Point::new(from.x, node.size.height),
            (None, Some(to), None) => Point::new(to.x, 0.0),
            _ => return None,
        };
        Some(EdgeRoute { points: vec![point], label: None })
    };
    let edges = graph.edges.iter().map(straight).collect::<Option<_>>()?;
    let drawing = Drawing { size: node.size, nodes: vec![Point::default()], edges };
    Some(drawing).filter(|_| !graph.has_trunks())
}

/// Moves the drawing to the origin, and sets its size.
fn cropped(graph: &FlatGraph, mut drawing: Drawing) -> Drawing {
    let points = drawing.edges.iter().flat_map(|route| &route.points).copied().map(Rect::at);
    let bounds = graph.boxes(&drawing).chain(points).reduce(Rect::union).unwrap_or_default();
    drawing.size = bounds.size();
    drawing.shift(Point::new(-bounds.x, -bounds.y));
    drawing
}

//! Draws a flat graph: in layers, straightened and folded, or else in plain rows.

use crate::flat::{Drawing, Graph, Link, Trace};
use crate::flow::Pane;
use crate::fold::fold;
use crate::geometry::{Point, Rect};
use crate::straighten::straighten;
use crate::{rows, tiers};

pub(crate) fn draw(graph: &Graph, pane: Pane) -> Drawing {
    if let Some(drawing) = draw_lone_block(graph) {
        return drawing;
    }
    let layers = layers(graph, pane);
    let Some(drawing) = tiers::draw(graph, &layers) else {
        return cropped(graph, rows::draw(graph, &layers));
    };
    let mut drawing = cropped(graph, straighten(graph, drawing));
    fold(graph, &mut drawing, pane);
    cropped(graph, drawing)
}

/// The layer of each block.
pub(crate) fn layers(graph: &Graph, pane: Pane) -> Vec<usize> {
    let layers = tiers::layers(graph);
    tiers::wrap(graph, &layers, pane).unwrap_or(layers)
}

/// One block with unlabelled, open links needs no layout.
fn draw_lone_block(graph: &Graph) -> Option<Drawing> {
    let [block] = &graph.blocks[..] else { return None };
    let straight = |link: &Link| {
        let point = match (link.from, link.to, link.label) {
            (Some(from), None, None) => Point::new(from.x, block.size.height),
            (None, Some(to), None) => Point::new(to.x, 0.0),
            _ => return None,
        };
        Some(Trace { points: vec![point], label: None })
    };
    let links = graph.links.iter().map(straight).collect::<Option<_>>()?;
    let drawing = Drawing { size: block.size, blocks: vec![Point::default()], links };
    Some(drawing).filter(|_| !graph.has_trunks())
}

/// Moves the drawing to the origin, and sets its size.
fn cropped(graph: &Graph, mut drawing: Drawing) -> Drawing {
    let points = drawing.links.iter().flat_map(|trace| &trace.points).copied().map(Rect::at);
    let bounds = graph.solids(&drawing).chain(points).reduce(Rect::union).unwrap_or_default();
    drawing.size = bounds.size();
    drawing.shift(Point::new(-bounds.x, -bounds.y));
    drawing
}

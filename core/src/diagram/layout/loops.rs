//! Draws the edges from a node to itself, one below the other on its right side.

use super::plan::Plan;
use super::{PlacedEdge, Sizes};
use crate::diagram::geometry::{Point, Rect, Size};

/// From the top of the box to the first loop, and from the last to its bottom.
const INSET: f64 = 15.0;
const HEIGHT: f64 = 22.0;
const PITCH: f64 = 44.0;
/// The bare line on either side of a label.
const LEAD: f64 = 14.0;

/// The width that a node's loops take beside it, and the height that they need of it.
pub(super) fn room(plan: &Plan, sizes: &Sizes, node: usize) -> Size {
    let loops = &plan.loops[node];
    let labels = loops.iter().map(|&edge| sizes.labels[edge].width);
    labels.reduce(f64::max).map_or_else(Size::default, |widest| Size {
        width: widest + 2.0 * LEAD,
        height: 2.0 * INSET + HEIGHT + PITCH * (loops.len() - 1) as f64,
    })
}

/// The loop with this index among those of the node in `frame`.
pub(super) fn draw(frame: Rect, index: usize, label: Size) -> PlacedEdge {
    let (left, top) = (frame.right(), frame.y + INSET + PITCH * index as f64);
    let (right, bottom) = (left + label.width + 2.0 * LEAD, top + HEIGHT);
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
    PlacedEdge {
        route: corners.map(|(x, y)| Point::new(x, y)).to_vec(),
        label: Point::new(left + LEAD, top - label.height / 2.0),
    }
}

//! Draws the edges from a node to itself, one after the other on the side that no other edge
//! meets: the right, or the bottom in a picture that runs to the right.

use crate::geometry::{Point, Rect, Size};
use crate::input::Sizes;
use crate::orientation::Orientation;
use crate::output::PlacedEdge;

/// From the top of the box to the first loop, and from the last to its bottom.
const INSET: f64 = 15.0;
const BETWEEN: f64 = 22.0;
/// The side of a loop that has no label on it.
const SHORT: f64 = 22.0;
/// The bare line on either side of a label.
const LEAD: f64 = 14.0;

/// The width that a node's loops take beside it, and the height that they need of it.
pub(crate) fn room(loops: &[usize], sizes: &Sizes, orientation: Orientation) -> Size {
    let drawn = draw(Rect::default(), loops, sizes, orientation).zip(loops);
    drawn.fold(Size::default(), |room, (drawn, &edge)| {
        let label_end = drawn.label.x + orientation.size(sizes.labels[edge]).width;
        let far = drawn.route[2];
        Size { width: room.width.max(far.x).max(label_end), height: far.y + INSET }
    })
}

/// The loops of the node in `frame`.
pub(crate) fn draw(
    frame: Rect,
    loops: &[usize],
    sizes: &Sizes,
    orientation: Orientation,
) -> impl Iterator<Item = PlacedEdge> {
    let (left, mut next) = (frame.right(), frame.y + INSET);
    loops.iter().map(move |&edge| {
        // The label lies along a side that will be horizontal.
        let (top, label) = (next, sizes.labels[edge]);
        let size = orientation.size(Size { width: label.width + 2.0 * LEAD, height: SHORT });
        let (right, bottom) = (left + size.width, top + size.height);
        next = bottom + BETWEEN;
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        let label = if orientation.is_down() {
            Point::new(left + LEAD, top - label.height / 2.0)
        } else {
            Point::new(right - label.height / 2.0, top + LEAD)
        };
        PlacedEdge { route: corners.map(|(x, y)| Point::new(x, y)).to_vec(), label }
    })
}

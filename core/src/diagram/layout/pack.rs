//! Packs unconnected parts into a block of about the shape of a screen.

use crate::diagram::geometry::{Point, Size};

/// Width to height.
const SHAPE: f64 = 1.3;

/// The top left corner of each part, and the size of the whole. A width up to `free_width` is
/// there anyway, and costs nothing.
pub(super) fn pack(parts: &[Size], gap: f64, free_width: f64) -> (Vec<Point>, Size) {
    let mut order: Vec<_> = (0..parts.len()).collect();
    order.sort_by(|&a, &b| parts[b].height.total_cmp(&parts[a].height));
    let area: f64 = parts.iter().map(|part| (part.width + gap) * (part.height + gap)).sum();
    let ideal = (area * SHAPE).sqrt();
    let least = parts.iter().map(|part| part.width).fold(free_width, f64::max);
    // How far the picture must shrink to fit a screen; of two alike, the smaller wins.
    let cost = |size: Size| {
        (size.width.max(free_width) / SHAPE).max(size.height) + (size.width + size.height) / 8.0
    };
    let widths = [0.0, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 2.0].map(|factor| least.max(ideal * factor));
    let trials = widths.into_iter().map(|width| shelve(parts, &order, gap, width));
    trials.min_by(|a, b| cost(a.1).total_cmp(&cost(b.1))).unwrap_or_default()
}

/// Fills shelves of the given width. Beside a tall part, shorter ones stack up in columns.
fn shelve(parts: &[Size], tallest_first: &[usize], gap: f64, width: f64) -> (Vec<Point>, Size) {
    let mut corners = vec![Point::default(); parts.len()];
    let mut whole = Size::default();
    // The top and the right end of the open shelf, and the next place in its last column.
    let (mut top, mut right) = (0.0, -gap);
    let mut below: Option<Point> = None;
    for &index in tallest_first {
        let part = parts[index];
        let fits = |at: &Point| at.y + part.height <= whole.height && at.x + part.width <= width;
        let corner = below.filter(fits).unwrap_or_else(|| {
            if right + gap + part.width > width {
                (top, right) = (whole.height + gap, -gap);
            }
            Point::new(right + gap, top)
        });
        corners[index] = corner;
        below = Some(Point::new(corner.x, corner.y + part.height + gap));
        right = right.max(corner.x + part.width);
        whole.width = whole.width.max(right);
        whole.height = whole.height.max(corner.y + part.height);
    }
    (corners, whole)
}

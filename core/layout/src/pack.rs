//! Packs unconnected parts into a rectangle of a given shape.

use std::cmp::Ordering;

use toscope_base::sort::LeanSort;

use crate::geometry::{Point, Size};

/// With more parts than this, any width near the ideal one packs about as well as the best.
const FEW: usize = 200;
/// Wider than most single boxes, and narrower than two with an arrow.
const WIDE: f64 = 400.0;

/// The top left corner of each part, and the size of the whole. `aspect` is width to height. A
/// width up to `free_width` is there anyway, and costs nothing.
pub(crate) fn pack(parts: &[Size], gap: f64, free_width: f64, aspect: f64) -> (Vec<Point>, Size) {
    if let [] | [_] = parts {
        return (vec![Point::default(); parts.len()], parts.first().copied().unwrap_or_default());
    }
    let mut order: Vec<_> = (0..parts.len()).collect();
    // Of parts that are equally tall, a much wider one goes first, or it would shut in the room
    // above it. The others keep the order of the text.
    let rank = |at: usize| (parts[at].height, (parts[at].width / WIDE).floor());
    order.lean_sort_by(|&a, &b| rank(b).partial_cmp(&rank(a)).unwrap_or(Ordering::Equal));
    let area: f64 = parts.iter().map(|part| (part.width + gap) * (part.height + gap)).sum();
    let ideal = (area * aspect).sqrt();
    let least = parts.iter().map(|part| part.width).fold(free_width, f64::max);
    // How far the picture must shrink to fit; of two alike, the smaller wins.
    let cost = |size: Size| {
        let width = size.width.max(free_width);
        (width / aspect).max(size.height) + (width * size.height / aspect).sqrt() / 3.0
    };
    let percents = if parts.len() <= FEW { 60..=220 } else { 100..=120 };
    let widths = percents.step_by(8).map(|percent| ideal * f64::from(percent) / 100.0);
    let widths = std::iter::once(least).chain(widths.filter(|&width| width > least));
    let trials = widths.map(|width| pack_within(parts, &order, gap, width));
    trials.min_by(|a, b| cost(a.1).total_cmp(&cost(b.1))).unwrap_or_default()
}

/// Puts each part as high as it can go within the width, and then as far left.
fn pack_within(
    parts: &[Size],
    tallest_first: &[usize],
    gap: f64,
    width: f64,
) -> (Vec<Point>, Size) {
    let mut corners = vec![Point::default(); parts.len()];
    let mut whole = Size::default();
    // The lower outline of what is placed: each step reaches to the next.
    let mut skyline = vec![Point::default()];
    // The shortest parts are plain boxes, which look best in even rows.
    let shortest = tallest_first.last().map_or(0.0, |&last| parts[last].height);
    let mut first_row = None;
    for &index in tallest_first {
        let part = parts[index];
        let covered = |first: usize| {
            let right = skyline[first].x + part.width + gap;
            skyline[first..].iter().take_while(move |step| step.x < right)
        };
        let fitting =
            (0..skyline.len()).filter(|&at| at == 0 || skyline[at].x + part.width <= width);
        let in_row = |y: f64| {
            let pitch = shortest + gap;
            first_row.map_or(y, |top: f64| top + ((y - top) / pitch).ceil() * pitch)
        };
        let floor = |at| covered(at).map(|step| step.y).fold(0.0, f64::max);
        let places = fitting.map(|at| (at, in_row(floor(at))));
        let (first, y) = places.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        let (x, end) = (skyline[first].x, first + covered(first).count());

        let beyond = Point::new(x + part.width + gap, skyline[end - 1].y);
        let beyond = Some(beyond).filter(|it| skyline.get(end).is_none_or(|next| next.x > it.x));
        let below = Point::new(x, y + part.height + gap);
        skyline.splice(first..end, [Some(below), beyond].into_iter().flatten());
        skyline.dedup_by_key(|step| step.y);
        corners[index] = Point::new(x, y);
        first_row = first_row.or((part.height == shortest).then_some(y));
        whole.width = whole.width.max(x + part.width);
        whole.height = whole.height.max(y + part.height);
    }
    (corners, whole)
}

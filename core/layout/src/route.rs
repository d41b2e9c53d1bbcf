//! Turns the corners of an orthogonal route into path data.

use std::fmt::Write;

use crate::geometry::{Point, Rect, Size};

const CORNER_RADIUS: f64 = 8.0;
const ARROW_LENGTH: f64 = 8.0;

/// The line, with rounded corners. It stops inside the arrowhead, to keep the tip sharp.
pub fn line(points: &[Point]) -> String {
    let [start, ..] = *points else { return String::new() };
    let mut path = format!("M{} {}", start.x, start.y);
    for (index, turn) in points.windows(3).enumerate() {
        let (before, corner, after) = (turn[0], turn[1], turn[2]);
        let is_last = index + 3 == points.len();
        let onward = distance(corner, after);
        let onward = if is_last { (onward - ARROW_LENGTH).max(0.0) } else { onward / 2.0 };
        let radius = CORNER_RADIUS.min(distance(before, corner) / 2.0).min(onward);
        let (from, to) = (toward(corner, before, radius), toward(corner, after, radius));
        let _ = write!(path, "L{} {}Q{} {} {} {}", from.x, from.y, corner.x, corner.y, to.x, to.y);
    }
    if let [.., before, tip] = *points {
        let end = toward(tip, before, ARROW_LENGTH / 2.0);
        let _ = write!(path, "L{} {}", end.x, end.y);
    }
    path
}

/// Drops the points at which the route does not turn.
pub fn corners(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for point in points {
        if let [.., a, b] = kept[..]
            && ((a.x == b.x && b.x == point.x) || (a.y == b.y && b.y == point.y))
        {
            kept.pop();
        }
        if kept.last() != Some(&point) {
            kept.push(point);
        }
    }
    kept
}

/// Each straight part of a route, as a box with no breadth.
pub fn segments(points: &[Point]) -> impl Iterator<Item = Rect> {
    points.windows(2).map(|ends| Rect::at(ends[0]).union(Rect::at(ends[1])))
}

/// The top left corner of a label on the segment that has most room for it, at a `share` of that
/// room from 0 to 1.
pub fn label_on(points: &[Point], label: Size, share: f64) -> Point {
    let room = |segment: &Rect| room_on(*segment, label);
    let best = segments(points).reduce(|best, it| if room(&it) > room(&best) { it } else { best });
    let best = best.unwrap_or_else(|| Rect::at(points.first().copied().unwrap_or_default()));
    label_along(best, label, share)
}

/// The same on one segment.
pub fn label_along(segment: Rect, label: Size, share: f64) -> Point {
    let slide = (room_on(segment, label) - 2.0 * ARROW_LENGTH).max(0.0) * (share - 0.5);
    let along = if segment.width > 0.0 { Point::new(slide, 0.0) } else { Point::new(0.0, slide) };
    let center = segment.center().moved(along);
    Point::new((center.x - label.width / 2.0).round(), (center.y - label.height / 2.0).round())
}

fn room_on(segment: Rect, label: Size) -> f64 {
    if segment.width > 0.0 { segment.width - label.width } else { segment.height - label.height }
}

pub fn distance(a: Point, b: Point) -> f64 {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}

/// The point that lies `by` along a level or upright line.
pub fn toward(from: Point, to: Point, by: f64) -> Point {
    let step = |from: f64, to: f64| if from == to { from } else { from + by.copysign(to - from) };
    Point::new(step(from.x, to.x), step(from.y, to.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corners_are_rounded_as_far_as_their_segments_allow() {
        let points = [(0, 0), (0, 20), (0, 40), (0, 40), (6, 40), (6, 80)];
        let points = corners(points.map(|(x, y)| Point::new(x.into(), y.into())));
        assert_eq!(line(&points), "M0 0L0 37Q0 40 3 40L3 40Q6 40 6 43L6 76");
    }
}

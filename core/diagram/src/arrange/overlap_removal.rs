//! Finds room for one box after another, so that none lies on an earlier one.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use toscope_layout::{Point, Rect};

/// Between a box that has made way and the one that it made way for: room for an arrow.
const GAP: f64 = 48.0;
/// Boxes are filed by the rows of this height that they touch.
const ROW: f64 = 256.0;
/// It takes all that lies farther out, so that no size is a cost.
const LAST_ROW: i32 = 1000;

#[derive(Default)]
pub(super) struct Occupancy {
    rows: FxHashMap<i32, Vec<Rect>>,
    /// A box does not make way upward or leftward past this.
    corner: Option<Point>,
}

impl Occupancy {
    pub fn from_corner(corner: Option<Point>) -> Self {
        Self { corner, ..Self::default() }
    }

    pub fn occupy(&mut self, frame: Rect) {
        rows(frame).for_each(|row| self.rows.entry(row).or_default().push(frame));
    }

    /// Puts a box as near to `frame` as it can be with `margin` free around it, straight to one
    /// side if it cannot stay. Gives how far it had to go.
    pub fn place_near(&mut self, frame: Rect, margin: f64) -> Point {
        let is_inside = |by: &Point| {
            self.corner.is_none_or(|corner| {
                (by.x >= 0.0 || frame.x + by.x >= corner.x)
                    && (by.y >= 0.0 || frame.y + by.y >= corner.y)
            })
        };
        let moves = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
        let moves = moves.map(|(x, y)| self.slide(frame, margin, Point::new(x, y)));
        let length = |by: &Point| by.x.abs() + by.y.abs();
        let shortest =
            moves.into_iter().filter(is_inside).min_by(|a, b| length(a).total_cmp(&length(b)));
        let by = shortest.unwrap_or_default();
        self.occupy(frame.moved(by));
        by
    }

    /// How far a box must go in the direction of `direction` until it is free.
    fn slide(&self, frame: Rect, margin: f64, direction: Point) -> Point {
        let mut distance = 0.0;
        while let Some(other) =
            self.in_the_way(frame.moved(direction.times(distance)).grown(margin))
        {
            distance = GAP
                + match (direction.x, direction.y) {
                    (1.0, _) => other.right() - frame.x,
                    (-1.0, _) => frame.right() - other.x,
                    (_, 1.0) => other.bottom() - frame.y,
                    _ => frame.bottom() - other.y,
                };
        }
        direction.times(distance)
    }

    fn in_the_way(&self, frame: Rect) -> Option<Rect> {
        let near = rows(frame).filter_map(|row| self.rows.get(&row)).flatten();
        near.copied().find(|other| other.overlaps(frame))
    }
}

fn rows(frame: Rect) -> RangeInclusive<i32> {
    let row = |y: f64| ((y / ROW).floor() as i32).clamp(-LAST_ROW, LAST_ROW);
    row(frame.y)..=row(frame.bottom())
}

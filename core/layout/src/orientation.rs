//! The direction of a picture, and the shape that it should have.
//!
//! Every phase lays out downward. A picture that runs to the right is the mirror image of that in
//! the diagonal, which leaves each box's top left corner where it is.

use crate::geometry::{Point, Rect, Size};
use crate::input::Direction;

/// Width to height, where no viewport says otherwise.
pub(crate) const DEFAULT_ASPECT: f64 = 1.3;
/// A picture of this size can still be read when it is shrunk to fit a viewport.
const LEGIBLE: Size = Size { width: 1500.0, height: 1100.0 };

#[derive(Clone, Copy)]
pub(crate) struct Orientation(pub Direction);

/// What a drawing should fit, as it is laid out.
#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    /// Width to height.
    pub aspect: f64,
    /// No drawing within this size is worth a detour to make it fit better.
    pub legible: Size,
}

impl Orientation {
    pub fn is_down(self) -> bool {
        self.0 == Direction::Down
    }

    /// From how it is seen to how it is laid out, or back.
    pub fn size(self, size: Size) -> Size {
        if self.is_down() { size } else { Size { width: size.height, height: size.width } }
    }

    pub fn point(self, point: Point) -> Point {
        if self.is_down() { point } else { Point::new(point.y, point.x) }
    }

    pub fn rect(self, rect: Rect) -> Rect {
        Rect::new(self.point(rect.corner()), self.size(rect.size()))
    }

    pub fn viewport(self, aspect: f64) -> Viewport {
        let aspect = if self.is_down() { aspect } else { 1.0 / aspect };
        Viewport { aspect, legible: self.size(LEGIBLE) }
    }
}

impl Viewport {
    /// The height of the least viewport of this shape that holds a drawing.
    pub fn needed_for(self, size: Size) -> f64 {
        (size.width / self.aspect).max(size.height)
    }
}

//! The shape of an exported picture.

use std::str::FromStr;

use toscope_layout::Rect;

/// Its width for its height, between 1:10 and 10:1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AspectRatio(f64);

impl FromStr for AspectRatio {
    type Err = &'static str;

    /// Takes `16:9`, `16/9`, `16x9` and `1.78`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (width, height) = text.split_once([':', '/', 'x']).unwrap_or((text, "1"));
        let side = |text: &str| text.trim().parse::<f64>().ok().filter(|it| *it > 0.0);
        let ratio = side(width).zip(side(height)).map(|(width, height)| width / height);
        let ratio = ratio.filter(|it| (0.1..=10.0).contains(it));
        ratio.map(Self).ok_or("expected a ratio such as 16:9, between 1:10 and 10:1")
    }
}

impl AspectRatio {
    /// For [`ViewOptions::aspect`](crate::ViewOptions::aspect).
    pub fn percent(self) -> u16 {
        (100.0 * self.0).round() as u16
    }

    /// The smallest frame of this shape that has `inner` in its middle.
    pub(super) fn around(self, inner: Rect) -> Rect {
        let height = inner.height.max(inner.width / self.0).ceil();
        let width = (height * self.0).round();
        let x = inner.x - ((width - inner.width) / 2.0).floor();
        Rect { x, y: inner.y - ((height - inner.height) / 2.0).floor(), width, height }
    }
}

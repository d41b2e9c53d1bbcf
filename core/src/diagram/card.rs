//! The inside of a node's header and of an edge's label: their text, their size, their parts.

use super::geometry::{Point, Rect, Size};
use super::model::{DiagramEdge, DiagramNode};
use super::scene::SceneText;
use super::text::{Font, Line};

const HEADER_HEIGHT: f64 = 52.0;
const INSET: f64 = 11.0;
const TILE: f64 = 30.0;
const TEXT_LEFT: f64 = INSET + TILE + 10.0;
const PILL_HEIGHT: f64 = 20.0;
const PILL_INSET: f64 = 8.0;

/// The icon and the two lines at the top left of a node's box.
pub(super) struct Header {
    title: Line,
    subtitle: Line,
}

impl Header {
    pub fn of(node: &DiagramNode) -> Self {
        let count = node.multiplicity.as_ref().map(|it| format!("{it} × ")).unwrap_or_default();
        let host = if node.host_matched { " · host matched" } else { "" };
        let subtitle = format!("{count}{}{host}", node.subtitle);
        Self { title: Font::TITLE.fit(&node.name), subtitle: Font::SUBTITLE.fit(&subtitle) }
    }

    pub fn size(&self) -> Size {
        let text = self.title.width.max(self.subtitle.width);
        Size { width: TEXT_LEFT + text + 4.0, height: HEADER_HEIGHT }
    }

    /// The tile, the title and the subtitle of a box with this top left corner.
    pub fn place(&self, corner: Point) -> (Rect, SceneText, SceneText) {
        let size = Size { width: TILE, height: TILE };
        let tile = Rect::new(corner.moved(Point::new(INSET, INSET)), size);
        let title_baseline = if self.subtitle.text.is_empty() { 31.0 } else { 23.0 };
        let line = |line: &Line, baseline| SceneText {
            text: line.text.clone(),
            at: corner.moved(Point::new(TEXT_LEFT, baseline)),
        };
        (tile, line(&self.title, title_baseline), line(&self.subtitle, 39.0))
    }
}

/// An edge's label.
pub(super) struct Pill(Line);

impl Pill {
    pub fn of(edge: &DiagramEdge) -> Self {
        Self(Font::LABEL.fit(&edge.label))
    }

    /// The width is even, so that the pill centres on a route at whole pixels.
    pub fn size(&self) -> Size {
        let half = (self.0.width / 2.0).ceil().max(4.0) + PILL_INSET;
        Size { width: 2.0 * half, height: PILL_HEIGHT }
    }

    pub fn place(&self, corner: Point) -> (Rect, SceneText) {
        let frame = Rect::new(corner, self.size());
        (
            frame,
            SceneText { text: self.0.text.clone(), at: frame.center().moved(Point::new(0.0, 4.0)) },
        )
    }
}

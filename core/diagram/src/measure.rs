//! The inside of a node's header and of an edge's label: their text, their size, their parts.

use toscope_base::{ItemKind, ItemPath};
use toscope_layout::{Point, Rect, Size};
use toscope_model::types::short_name;

use crate::model::{DiagramEdge, DiagramNode};
use crate::scene::SceneText;
use crate::switch::TopologyTab;
use crate::text::{Font, Line};

const HEADER_HEIGHT: f64 = 52.0;
const INSET: f64 = 11.0;
const TILE: f64 = 30.0;
const TEXT_LEFT: f64 = INSET + TILE + 10.0;
const LABEL_HEIGHT: f64 = 20.0;
const LABEL_INSET: f64 = 8.0;

/// The icon and the two lines at the top left of a node's box.
pub(crate) struct Header {
    title: Line,
    subtitle: Line,
    /// Of the text, with the room that is kept for facts.
    width: f64,
    /// Of the switch among substitutes, which follows the text.
    switch_width: f64,
}

impl Header {
    pub fn of(node: &DiagramNode) -> Self {
        let title = Font::TITLE.fit(node.title());
        let base_subtitle = Font::SUBTITLE.fit(&node.base_subtitle());
        let width = title.width.max(base_subtitle.width + f64::from(node.facts_width));
        let with_facts = |count: usize| {
            let parts = [&base_subtitle.text].into_iter().chain(&node.facts[..count]);
            let line = parts.map(String::as_str).collect::<Vec<_>>().join(" · ");
            Some(Font::SUBTITLE.within(f64::INFINITY).fit(&line)).filter(|it| it.width <= width)
        };
        // A fact is shown whole or not at all. The tooltip has them all.
        let subtitle = (1..=node.facts.len()).rev().find_map(with_facts);
        let switch_width = TopologyTab::room(&node.topologies);
        Self { title, subtitle: subtitle.unwrap_or(base_subtitle), width, switch_width }
    }

    pub fn size(&self) -> Size {
        Size { width: TEXT_LEFT + self.width + self.switch_width + 4.0, height: HEADER_HEIGHT }
    }

    /// The node's `tabs`, in their places.
    pub fn switch(&self, tabs: &[TopologyTab]) -> Vec<TopologyTab> {
        tabs.iter().map(|tab| tab.after(TEXT_LEFT + self.width)).collect()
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

impl DiagramNode {
    /// The first line of its box.
    pub(crate) fn title(&self) -> &str {
        match self.id.as_ref().and_then(ItemPath::kind) {
            Some(ItemKind::Type(_)) => short_name(&self.name),
            _ => &self.name,
        }
    }

    /// The second line, without the facts.
    pub(crate) fn base_subtitle(&self) -> String {
        let count = self.multiplicity.as_ref().map(|it| format!("{it} × ")).unwrap_or_default();
        count + &self.kind_and_state()
    }

    /// The same without its count.
    pub(crate) fn kind_and_state(&self) -> String {
        let host = if self.host_matched { " · host matched" } else { "" };
        let inside = match self.hidden_nodes.len() {
            0 if self.is_past_limit => " · too large to draw".into(),
            0 => String::new(),
            count => format!(" · {count} inside"),
        };
        format!("{}{host}{inside}", self.subtitle)
    }
}

/// An edge's label.
pub(crate) struct EdgeLabel(Line);

impl EdgeLabel {
    pub fn of(edge: &DiagramEdge) -> Self {
        Self(Font::LABEL.fit(&edge.label))
    }

    /// The width is even, so that the label centres on a route at whole pixels. No text takes no
    /// room.
    pub fn size(&self) -> Size {
        if self.0.text.is_empty() {
            return Size::default();
        }
        let half = (self.0.width / 2.0).ceil().max(4.0) + LABEL_INSET;
        Size { width: 2.0 * half, height: LABEL_HEIGHT }
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }
}

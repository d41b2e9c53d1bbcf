//! The inside of a node's header and of an edge's label: their text, their size, their parts.

use toscope_base::{ItemKind, ItemPath};
use toscope_layout::{Point, Rect, Size};
use toscope_model::types::short_name;

use crate::model::DiagramNode;
use crate::scene::SceneText;
use crate::switch::TopologyTab;
use crate::text::{Font, Line};

const HEADER_HEIGHT: f64 = 52.0;
const INSET: f64 = 11.0;
const TILE: f64 = 30.0;
const TEXT_LEFT: f64 = INSET + TILE + 10.0;
const TERMINAL_HEIGHT: f64 = 30.0;
const GLYPH: f64 = 18.0;
const TERMINAL_TEXT_LEFT: f64 = 9.0 + GLYPH + 5.0;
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
    /// A third line, in a bundled picture.
    pub targets: Option<Line>,
    /// Of the members of a type, which stand under it.
    members: Size,
    /// It is one line, with a small icon.
    is_terminal: bool,
}

impl Header {
    pub fn of(node: &DiagramNode) -> Self {
        let uncut = |font: Font| if node.class.is_some() { font.within(Font::UNCUT) } else { font };
        let title = uncut(Font::TITLE).fit(node.title());
        let base_subtitle = uncut(Font::SUBTITLE).fit(&node.base_subtitle());
        let width = title.width.max(base_subtitle.width + f64::from(node.facts_width));
        let with_facts = |count: usize| {
            let parts = [&base_subtitle.text].into_iter().chain(&node.facts[..count]);
            let line = parts.map(String::as_str).collect::<Vec<_>>().join(" · ");
            Some(Font::SUBTITLE.within(f64::INFINITY).fit(&line)).filter(|it| it.width <= width)
        };
        // A fact is shown whole or not at all. The tooltip has them all.
        let subtitle = (1..=node.facts.len()).rev().find_map(with_facts);
        let switch_width = TopologyTab::room(&node.topologies);
        let members = node.class.as_ref().map(|it| it.size()).unwrap_or_default();
        let (subtitle, is_terminal) = (subtitle.unwrap_or(base_subtitle), node.terminal.is_some());
        Self { title, subtitle, width, switch_width, targets: None, members, is_terminal }
    }

    pub fn size(&self) -> Size {
        if self.is_terminal {
            let width = TERMINAL_TEXT_LEFT + self.title.width + self.subtitle.width + 8.0;
            return Size { width, height: TERMINAL_HEIGHT };
        }
        let width = TEXT_LEFT + self.width + self.switch_width + 4.0;
        match &self.targets {
            Some(line) => {
                Size { width: width.max(INSET + line.width + 4.0), height: HEADER_HEIGHT + 16.0 }
            }
            None => Size {
                width: width.max(self.members.width),
                height: HEADER_HEIGHT + self.members.height,
            },
        }
    }

    pub fn place_targets(&self, corner: Point) -> Option<SceneText> {
        let at = corner.moved(Point::new(INSET, HEADER_HEIGHT + 5.0));
        self.targets
            .as_ref()
            .filter(|_| !self.is_terminal)
            .map(|line| SceneText { text: line.text.clone(), at })
    }

    /// The node's `tabs`, in their places.
    pub fn switch(&self, tabs: &[TopologyTab]) -> Vec<TopologyTab> {
        tabs.iter().map(|tab| tab.after(TEXT_LEFT + self.width)).collect()
    }

    /// The tile, the title and the subtitle of a box with this top left corner.
    pub fn place(&self, corner: Point) -> (Rect, SceneText, SceneText) {
        let square = |x, y, side| Rect { x, y, width: side, height: side }.moved(corner);
        let line = |line: &Line, x, baseline| SceneText {
            text: line.text.clone(),
            at: corner.moved(Point::new(x, baseline)),
        };
        if self.is_terminal {
            let kind = line(&self.subtitle, TERMINAL_TEXT_LEFT + self.title.width, 19.0);
            return (square(9.0, 6.0, GLYPH), line(&self.title, TERMINAL_TEXT_LEFT, 19.0), kind);
        }
        let title_baseline = if self.subtitle.text.is_empty() { 31.0 } else { 23.0 };
        let title = line(&self.title, TEXT_LEFT, title_baseline);
        (square(INSET, INSET, TILE), title, line(&self.subtitle, TEXT_LEFT, 39.0))
    }
}

impl DiagramNode {
    /// The first line of its box.
    pub(crate) fn title(&self) -> &str {
        self.alias().unwrap_or_else(|| match self.id.as_ref().and_then(ItemPath::kind) {
            Some(ItemKind::Type(_)) => short_name(&self.name),
            _ => &self.name,
        })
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
    pub fn of(text: &str) -> Self {
        Self(Font::LABEL.fit(text))
    }

    pub fn uncut(text: &str) -> Self {
        Self(Font::MEMBER.fit(text))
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

//! The small box of an input, an output or an exposed member.

use toscope_layout::Point;

use crate::markup::{Element, RenderMode};
use crate::scene::SceneNode;
use crate::terminal::Terminal;

impl SceneNode {
    pub(crate) fn terminal_markup(&self, terminal: Terminal, mode: RenderMode) -> Element {
        let hue = if terminal.is_exposed() { "dg-exposure" } else { "dg-reading" };
        let mut group = Element::group(&format!("dg-node dg-terminal {hue}"), &self.tooltip);
        group.children.push(Element::rect("dg-box", self.frame, self.frame.height / 2.0));
        if mode != RenderMode::Distant {
            let end = Point::new(self.frame.right() - 13.0, self.subtitle.at.y);
            group.children.extend([
                Element::path("dg-icon dg-terminal-icon", terminal.glyph()).at(self.tile.corner()),
                Element::text("dg-title dg-strong", &self.title.text, self.title.at),
                Element::text("dg-subtitle dg-end", &self.subtitle.text, end),
            ]);
        }
        group
    }
}

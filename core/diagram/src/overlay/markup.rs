//! The SVG elements of a group or a policy.

use toscope_layout::{Point, Rect};
use toscope_model::family::NodeFamily;

use super::tags::{BARE, HEIGHT, number_width};
use crate::icon;
use crate::markup::Element;
use crate::scene::{OverlayRow, Scene, SceneOverlay, Tag, TagFace};

impl SceneOverlay {
    /// A `<g data-group>` or a `<g data-policy>`.
    pub fn markup(&self) -> Element {
        let (kind, dashes) = match self.family() {
            NodeFamily::Group => ("data-group", ""),
            _ => ("data-policy", " dg-ruling"),
        };
        let class = format!("dg-overlay dg-hue-{}{dashes}", self.hue);
        let mut group = Element::group(&class, &self.tooltip).with(kind, &self.name);
        group
            .children
            .extend(self.outlines.iter().map(|&it| Element::rect("dg-outline", it, 15.0)));
        group.children.extend(self.tags.iter().flat_map(|tag| self.tag(tag)));
        group.children.extend(self.row.iter().flat_map(|row| self.row_markup(row)));
        let sign = self.row.as_ref().map(|it| Point::new(it.frame.x - 12.0, it.frame.center().y));
        group.with_change(self.change.as_deref(), sign)
    }

    /// That of a group has corners, and that of a policy is round.
    fn tag(&self, Tag { frame, face }: &Tag) -> Vec<Element> {
        let radius = if self.family() == NodeFamily::Group { 4.0 } else { HEIGHT / 2.0 };
        let pill = Element::rect("dg-tag", *frame, radius);
        let place = format!("translate({} {}) scale(0.7)", frame.x, frame.y - 2.5);
        let glyph = Element::path("dg-glyph", icon::path(self.family())).with("transform", &place);
        let middle = Point::new(frame.center().x, frame.y + 11.5);
        match face {
            TagFace::Icon => vec![pill, glyph],
            TagFace::Name(name) => {
                let at = Point::new(frame.x + BARE - 1.0, middle.y);
                vec![pill, glyph, Element::text("dg-name", name, at)]
            }
            TagFace::Number(number) => {
                vec![pill, Element::text("dg-number", &number.to_string(), middle)]
            }
            TagFace::Count(count, names) => {
                let mut more = Element::group("dg-more", names);
                more.children.push(Element::rect("dg-pill", *frame, HEIGHT / 2.0));
                more.children.push(Element::text("dg-number", &format!("+{count}"), middle));
                vec![more]
            }
        }
    }

    fn row_markup(&self, OverlayRow { frame, number, name, detail }: &OverlayRow) -> Vec<Element> {
        let y = frame.center().y - HEIGHT / 2.0;
        let tag = Rect { x: frame.x, y, width: number_width(*number), height: HEIGHT };
        let face = Rect { x: frame.x - 4.0, width: frame.width + 8.0, ..*frame };
        let mut parts = vec![Element::rect("dg-row", face, 6.0)];
        parts.extend(self.tag(&Tag { frame: tag, face: TagFace::Number(*number) }));
        parts.extend(
            name.markup("dg-title dg-strong").into_iter().chain(detail.markup("dg-subtitle")),
        );
        parts
    }
}

impl Scene {
    /// The line above the list of groups and policies, which counts them.
    pub fn overlay_caption(&self) -> Option<Element> {
        self.overlay_caption.as_ref()?.markup("dg-subtitle")
    }
}

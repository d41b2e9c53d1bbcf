//! The face of a box from afar: its name, as large as the zoom needs and the box allows.

use toscope_layout::Point;

use crate::icon;
use crate::markup::Element;
use crate::scene::{Magnification, SceneNode};
use crate::text::Font;

/// Text is this much larger than the zoom alone would ask, where there is room.
const EMPHASIS: f64 = 1.35;
const INSET: f64 = 8.0;
/// The height of a line at its usual size, and of the header of a host.
const LINE: f64 = 16.0;
const HEADER: f64 = 48.0;

impl SceneNode {
    /// `folded` is the number of the nodes that it hides for the time being.
    pub(crate) fn lettering(
        &self,
        Magnification(factor): Magnification,
        folded: usize,
    ) -> Vec<Element> {
        let (frame, title) = (self.frame, Font::TITLE.fit(&self.title.text));
        let is_open = self.is_open();
        let (room, height) =
            (frame.width - 2.0 * INSET, if is_open { HEADER } else { frame.height });
        let scale = (EMPHASIS * factor).min(room / title.width).min(height / LINE).max(1.0);
        let scale = (scale * 100.0).floor() / 100.0;
        let scaled = |at: Point, children| {
            let place = format!("translate({} {}) scale({scale})", at.x, at.y);
            Element { children, ..Element::new("g", "").with("transform", &place) }
        };
        if is_open {
            let name = Element::text("dg-title", &title.text, Point::new(0.0, 4.5));
            return vec![scaled(
                frame.corner().moved(Point::new(2.0 * INSET, HEADER / 2.0)),
                vec![name],
            )];
        }
        let inside = folded + self.hidden_nodes.len();
        let note = Some(Font::SUBTITLE.fit(&format!("{inside} inside")))
            .filter(|it| inside > 0 && it.width * scale <= room && 2.0 * LINE * scale <= height);
        let has_icon = 4.0 * LINE * scale <= height;
        let baseline =
            4.5 - if note.is_some() { 7.0 } else { 0.0 } + if has_icon { 12.0 } else { 0.0 };
        let mut parts =
            vec![Element::text("dg-title dg-middle", &title.text, Point::new(0.0, baseline))];
        parts.extend(note.map(|it| {
            Element::text("dg-subtitle dg-middle", &it.text, Point::new(0.0, baseline + 14.0))
        }));
        let corner = Point::new(-15.0, baseline - 40.0);
        parts
            .extend(has_icon.then(|| Element::path("dg-icon", icon::path(self.family)).at(corner)));
        vec![scaled(frame.center(), parts)]
    }
}

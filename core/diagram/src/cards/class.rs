//! The members in the box of a type.

use toscope_layout::{Point, Rect};

use crate::class::{Class, ClassButton, Compartment, INSET, PADDING, ROW};
use crate::markup::{Element, RenderMode};
use crate::text::Font;

/// From the top of a row to its baseline.
const BASELINE: f64 = 12.0;

impl Class {
    /// They fill the bottom of `frame`.
    pub(crate) fn markup(&self, frame: Rect, mode: RenderMode) -> Vec<Element> {
        let (width, mut top) = (self.text_width(), frame.bottom() - self.size().height);
        let (mut rules, mut texts) = (String::new(), Vec::new());
        for compartment in &self.compartments {
            rules += &format!("M{} {top}h{}", frame.x, frame.width);
            let opens = mode == RenderMode::Interactive && self.button == Some(ClassButton::More);
            texts.extend(compartment.markup(Rect { y: top, ..frame }, width, opens));
            top += compartment.height(width);
        }
        let rules = (!rules.is_empty()).then(|| Element::path("dg-rule", &rules));
        rules.into_iter().chain(texts).collect()
    }
}

impl ClassButton {
    /// Its action, its tooltip and the path data of its sign.
    pub(crate) fn look(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::More => ("more", "Show all its members and neighbours", "M-3.5 0h7M0-3.5v7"),
            Self::Less => ("less", "Show less", "M-3.5 0h7"),
        }
    }
}

impl Compartment {
    /// `width` is that of the text of its box. With `opens`, a click on the count lists the rest.
    fn markup(&self, area: Rect, width: f64, opens: bool) -> Vec<Element> {
        let mut baselines = (0..).map(|line| area.y + PADDING + BASELINE + ROW * f64::from(line));
        let mut start = || Point::new(area.x + INSET, baselines.next().unwrap_or_default());
        let text = |class, text: &str, at| Element::text(class, &Font::MEMBER.fit(text).text, at);
        let heading = self.kind.heading();
        let mut all = Vec::from_iter(heading.map(|it| text("dg-compartment", it, start())));
        for row in &self.rows {
            let at = start();
            all.push(text(
                if heading.is_some() { "dg-member" } else { "dg-subtitle" },
                &row.name,
                at,
            ));
            if !row.detail.is_empty() {
                let end = Point::new(
                    area.right() - INSET,
                    if row.wraps(width) { start().y } else { at.y },
                );
                all.push(text("dg-subtitle dg-end", &row.detail, end));
            }
        }
        all.extend(self.rest().map(|rest| match opens {
            true => text("dg-subtitle dg-button", &rest, start()).with("data-action", "more"),
            false => text("dg-subtitle", &rest, start()),
        }));
        all
    }
}

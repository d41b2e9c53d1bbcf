//! What the box of a type lists under its name, and the room that this takes.

use std::fmt;

use serde::{Deserialize, Serialize};
use toscope_layout::Size;

use crate::text::Font;

/// Between the border of the box and its text, and at least between a name and its detail.
pub(crate) const INSET: f64 = 12.0;
const GAP: f64 = 16.0;
/// A wider row takes two lines, so that it does not widen its box.
const WRAP: f64 = 280.0;
pub(crate) const ROW: f64 = 16.0;
/// Above and below the rows of a compartment.
pub(crate) const PADDING: f64 = 5.0;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Class {
    /// None is empty.
    pub compartments: Vec<Compartment>,
    /// `None` if the picture has all that there is to say of it.
    pub button: Option<ClassButton>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ClassButton {
    /// It has members or neighbours that are not shown.
    More,
    /// It is among [`ViewOptions::types`](crate::ViewOptions::types).
    Less,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Compartment {
    pub kind: CompartmentKind,
    pub rows: Vec<Row>,
    /// How many rows are counted in the place of being listed.
    pub more: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CompartmentKind {
    /// Names a parent that has no box.
    Parent,
    Properties,
    Attributes,
    Capabilities,
    Requirements,
    Inputs,
    Operations,
    Artifacts,
    Sources,
    Targets,
    Members,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Row {
    pub name: String,
    /// Such as its type; may be empty.
    pub detail: String,
}

impl Class {
    pub fn size(&self) -> Size {
        let width = self.text_width();
        let height = self.compartments.iter().map(|it| it.height(width)).sum();
        Size { width: width + 2.0 * INSET, height }
    }

    pub fn text_width(&self) -> f64 {
        let rows = self.compartments.iter().flat_map(|it| &it.rows).map(Row::widths);
        let least = |[name, detail]: [f64; 2]| match name + GAP + detail {
            both if both <= WRAP => both,
            _ => name.max(GAP + detail),
        };
        rows.map(least).fold(0.0, f64::max)
    }
}

impl Row {
    /// Whether its detail stands on a line of its own, in a box whose text is so wide.
    pub fn wraps(&self, width: f64) -> bool {
        let [name, detail] = self.widths();
        detail > 0.0 && name + GAP + detail > width
    }

    fn widths(&self) -> [f64; 2] {
        [&self.name, &self.detail].map(|it| Font::MEMBER.fit(it).width)
    }
}

impl Compartment {
    /// `width` is that of the text of its box.
    pub fn height(&self, width: f64) -> f64 {
        let rows: usize = self.rows.iter().map(|it| 1 + usize::from(it.wraps(width))).sum();
        let others = usize::from(self.kind.heading().is_some()) + usize::from(self.more > 0);
        ROW * (rows + others) as f64 + 2.0 * PADDING
    }

    /// Leaves at most so many lines, of which the last may be the count.
    pub fn shorten(&mut self, lines: usize) {
        if self.rows.len() > lines {
            self.more = self.rows.drain(lines - 1..).count();
        }
    }

    /// The line that stands for the rows that are not listed.
    pub fn rest(&self) -> Option<String> {
        (self.more > 0).then(|| format!("… {} more", self.more))
    }
}

impl CompartmentKind {
    pub fn heading(self) -> Option<&'static str> {
        Some(match self {
            Self::Parent => return None,
            Self::Properties => "Properties",
            Self::Attributes => "Attributes",
            Self::Capabilities => "Capabilities",
            Self::Requirements => "Requirements",
            Self::Inputs => "Inputs",
            Self::Operations => "Operations",
            Self::Artifacts => "Artifacts",
            Self::Sources => "Valid sources",
            Self::Targets => "Valid targets",
            Self::Members => "Valid members",
        })
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.detail.is_empty() {
            true => write!(out, "{}", self.name),
            false => write!(out, "{}: {}", self.name, self.detail),
        }
    }
}

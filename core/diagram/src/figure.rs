//! What a node or an edge of the network view is drawn with, in the place of a card or an arrow.

use serde::{Deserialize, Serialize};
use toscope_layout::{Point, Rect};

use crate::model::Part;
use crate::text::Font;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Figure {
    /// What it is, or for an edge what it starts at.
    pub part: Part,
    pub hue: Hue,
    pub symbols: Vec<(Symbol, Rect)>,
    pub labels: Vec<Label>,
}

/// The colour of a bus, and of all that is on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Hue {
    #[default]
    Neutral,
    External,
    /// By the number of the bus.
    Link(usize),
}

/// Each has its own outline, so that colour is not all that tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Symbol {
    Bar,
    /// Before a bar whose bus has others.
    Continuation,
    Socket,
    SubSocket,
    /// A port with no wire.
    EmptySocket,
    /// Where a wire joins a bar, and does not just cross it.
    Tap,
    Exit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    pub text: String,
    /// On its baseline.
    pub at: Point,
    pub style: Style,
    pub align: Align,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Style {
    /// The names of a boundary, of a box, of a bus or an exit, and of a port or a chip.
    Heading,
    Title,
    Strong,
    Plain,
    Count,
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Align {
    Start,
    Middle,
    End,
}

impl Hue {
    const LINKS: usize = 6;

    /// With a space before it.
    pub fn class(self) -> String {
        match self {
            Self::Neutral => String::new(),
            Self::External => " dg-outward".into(),
            Self::Link(number) => format!(" dg-net-{}", number % Self::LINKS),
        }
    }
}

impl Symbol {
    /// The box of one that marks a point.
    pub fn around(self, centre: Point) -> (Self, Rect) {
        let radius = match self {
            Self::Exit | Self::SubSocket => 7.0,
            Self::Tap => 4.5,
            _ => 6.0,
        };
        (self, Rect::at(centre).grown(radius))
    }

    pub fn class(self) -> &'static str {
        match self {
            Self::Bar | Self::Socket | Self::SubSocket | Self::Continuation => "dg-ink",
            Self::Exit => "dg-ink dg-exit",
            Self::EmptySocket | Self::Tap => "dg-ring",
        }
    }

    /// As the legend calls it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Bar => "Virtual link",
            Self::Continuation => "Link drawn in several parts",
            Self::Socket => "Connection point",
            Self::SubSocket => "Subport",
            Self::EmptySocket => "Connection point on no link",
            Self::Tap => "Joins the link",
            Self::Exit => "External connection point",
        }
    }

    /// Path data that fills `area`.
    pub fn path(self, area: Rect) -> String {
        let Point { x, y } = area.center();
        let r = area.height / 2.0;
        let disc = |x: f64| {
            format!("M{} {y}a{r} {r} 0 0 1 {d} 0a{r} {r} 0 0 1 -{d} 0z", x - r, d = 2.0 * r)
        };
        match self {
            Self::Bar => rounded(area, r),
            Self::Socket => rounded(area, 3.0),
            Self::EmptySocket => rounded(area.grown(-1.0), 2.5),
            Self::SubSocket => format!("M{x} {}l{r} {r}l-{r} {r}l-{r} -{r}z", area.y),
            Self::Tap | Self::Exit => disc(x),
            Self::Continuation => [area.x + r, x, area.right() - r].map(disc).concat(),
        }
    }
}

fn rounded(area: Rect, r: f64) -> String {
    let (width, height) = (area.width - 2.0 * r, area.height - 2.0 * r);
    let turn = |x: f64, y: f64| format!("a{r} {r} 0 0 1 {} {}", x * r, y * r);
    let [first, second, third, fourth] =
        [turn(1.0, 1.0), turn(-1.0, 1.0), turn(-1.0, -1.0), turn(1.0, -1.0)];
    let (x, y) = (area.x + r, area.y);
    format!("M{x} {y}h{width}{first}v{height}{second}h-{width}{third}v-{height}{fourth}z")
}

impl Label {
    /// What it takes at most.
    pub fn bounds(&self) -> Rect {
        let (size, width) = (self.style.size(), self.style.width(&self.text));
        let before = match self.align {
            Align::Start => 0.0,
            Align::Middle => width / 2.0,
            Align::End => width,
        };
        Rect { x: self.at.x - before, y: self.at.y - size + 1.0, width, height: size + 2.0 }
    }

    pub fn class(&self) -> String {
        let style = match self.style {
            Style::Heading => "dg-title dg-heading",
            Style::Title => "dg-title dg-large",
            Style::Strong => "dg-title dg-strong",
            Style::Plain => "dg-title dg-small",
            Style::Count => "dg-count",
            Style::Note => "dg-subtitle dg-note",
        };
        let align = match self.align {
            Align::Start => "",
            Align::Middle => " dg-middle",
            Align::End => " dg-end",
        };
        format!("{style}{align}")
    }
}

impl Style {
    /// In pixels, as the stylesheet has it.
    pub fn size(self) -> f64 {
        match self {
            Self::Heading => 18.0,
            Self::Title => 14.0,
            _ => 12.0,
        }
    }

    pub fn font(self) -> Font {
        Font::new(self.size(), !matches!(self, Self::Plain | Self::Note))
    }

    pub fn width(self, text: &str) -> f64 {
        self.font().fit(text).width
    }
}

//! The figure of each kind of part: where its symbols and its labels go.

use toscope_layout::bus::{Bar, PlacedExit, PlacedPin, Side};
use toscope_layout::{Point, Rect, Size};

use super::texts::{BOUNDARY_INSET, CHIP_PITCH, INSET, LINE, TEXT_LEFT, Texts, name_style};
use crate::figure::{Align, Figure, Label, Style, Symbol};
use crate::model::Part;

const TILE: Size = Size { width: 30.0, height: 30.0 };

/// A figure whose first label is the name.
pub(super) struct Drawn {
    pub figure: Figure,
    pub frame: Rect,
    /// Its icon or its symbol.
    pub tile: Rect,
}

impl Drawn {
    fn new(part: Part, frame: Rect, tile: Rect) -> Self {
        Self { figure: Figure { part, ..Figure::default() }, frame, tile }
    }

    fn with(mut self, text: &str, style: Style, at: Point, align: Align) -> Self {
        if !text.is_empty() || self.figure.labels.is_empty() {
            self.figure.labels.push(Label { text: text.into(), at, style, align });
        }
        self
    }

    fn named(self, texts: &Texts, at: Point, align: Align) -> Self {
        let style = name_style(self.figure.part);
        self.with(&texts.name, style, at, align)
    }

    /// One whose frame is just what it takes.
    fn around(part: Part, (symbol, area): (Symbol, Rect)) -> Self {
        let mut drawn = Self::new(part, area, area);
        drawn.figure.symbols.push((symbol, area));
        drawn
    }

    fn enclosed(mut self) -> Self {
        let all = self.figure.labels.iter().map(Label::bounds).fold(self.frame, Rect::union);
        self.frame = Rect { x: all.x - 3.0, width: all.width + 6.0, ..all };
        self
    }
}

/// Its first note is left out if a caption has it.
pub(super) fn boundary(texts: &Texts, frame: Rect, has_caption: bool) -> Drawn {
    let line = |number: f64| {
        frame.corner().moved(Point::new(BOUNDARY_INSET, 34.0 + (LINE + 1.0) * number))
    };
    let tile = Rect::new(line(0.0).moved(Point::new(0.0, -22.0)), TILE);
    let [first, second] = &texts.notes;
    let name = Style::Heading.width(&texts.name);
    Drawn::new(Part::Boundary, frame, tile)
        .named(texts, line(0.0), Align::Start)
        .with(if has_caption { "" } else { first }, Style::Note, line(1.0), Align::Start)
        .with(second, Style::Note, line(if first.is_empty() { 1.0 } else { 2.0 }), Align::Start)
        .with(
            &texts.count,
            Style::Count,
            line(0.0).moved(Point::new(name + INSET, 0.0)),
            Align::Start,
        )
}

/// The first note of a boundary, as a node of its own.
pub(super) fn caption(of: &Texts, frame: Rect) -> Drawn {
    let at = frame.corner().moved(Point::new(BOUNDARY_INSET, 35.0 + LINE));
    let drawn = Drawn::new(Part::Caption, Rect::at(at), Rect::at(at));
    drawn.with(&of.notes[0], Style::Note, at, Align::Start).enclosed()
}

pub(super) fn card(texts: &Texts, frame: Rect, body: Point) -> Drawn {
    let at = |x, y| body.moved(Point::new(x, y));
    let baseline = if texts.notes[0].is_empty() { 32.0 } else { 24.0 };
    Drawn::new(Part::Box, frame, Rect::new(at(INSET, INSET), TILE))
        .named(texts, at(TEXT_LEFT, baseline), Align::Start)
        .with(&texts.notes[0], Style::Note, at(TEXT_LEFT, 41.0), Align::Start)
        .with(&texts.count, Style::Count, at(frame.width - INSET, baseline), Align::End)
}

/// On `card`, from the height `top`.
pub(super) fn chip(texts: &Texts, card: Rect, top: f64) -> Drawn {
    let (width, height) = (card.width - 2.0 * INSET, CHIP_PITCH - 4.0);
    let frame = Rect { x: card.x + INSET, y: top - 2.0, width, height };
    let baseline = frame.y + 16.0;
    Drawn::new(Part::Chip, frame, Rect { width: height, ..frame })
        .named(texts, Point::new(frame.x + 8.0, baseline), Align::Start)
        .with(&texts.notes[0], Style::Note, Point::new(frame.right() - 8.0, baseline), Align::End)
}

/// Only one that is on no box has room for a `note`.
pub(super) fn port(part: Part, symbol: Symbol, pin: &PlacedPin, name: &str, note: &str) -> Drawn {
    let lift = if note.is_empty() { 0.0 } else { 16.0 };
    let (x, y, align) = match pin.side {
        Side::Left => (INSET, 4.0 - lift, Align::Start),
        Side::Right => (-INSET, 4.0 - lift, Align::End),
        Side::Top => (0.0, 20.0, Align::Middle),
        Side::Bottom => (0.0, -11.0 - lift, Align::Middle),
    };
    let style = if part.is_port() { Style::Plain } else { Style::Note };
    Drawn::around(part, symbol.around(pin.at))
        .with(name, style, pin.at.moved(Point::new(x, y)), align)
        .with(note, Style::Note, pin.at.moved(Point::new(x, y + 16.0)), align)
        .enclosed()
}

pub(super) fn bus(texts: &Texts, bar: Bar, is_one_of_several: bool) -> Drawn {
    let at = |y| bar.start.moved(Point::new(0.0, y));
    let line = Rect::new(at(-3.0), Size { width: bar.length, height: 6.0 });
    let frame = Rect::new(at(-24.0), Size { width: bar.length, height: 48.0 });
    let frame = Rect { x: frame.x - 6.0, width: frame.width + 12.0, ..frame };
    let mut drawn = Drawn::new(Part::Bus, frame, Rect { width: 30.0, ..line });
    drawn.figure.symbols.push((Symbol::Bar, line));
    if is_one_of_several {
        let dots = Rect { x: line.x - 19.0, y: line.y + 1.0, width: 16.0, height: 4.0 };
        drawn.figure.symbols.push((Symbol::Continuation, dots));
    }
    drawn.named(texts, at(-10.0), Align::Start).with(
        &texts.notes[0],
        Style::Note,
        at(19.0),
        Align::Start,
    )
}

/// If a wire goes on from it, its name stands above that.
pub(super) fn exit(part: Part, texts: &Texts, placed: &PlacedExit, goes_on: bool) -> Drawn {
    let (x, align) =
        if placed.side == Side::Left { (-INSET, Align::End) } else { (INSET, Align::Start) };
    let [name, note] = match (goes_on, texts.notes[0].is_empty()) {
        (true, _) => [-5.0, 14.0],
        (false, true) => [4.0, 0.0],
        (false, false) => [-3.0, 12.0],
    }
    .map(|y| placed.at.moved(Point::new(x, y)));
    let drawn = Drawn::around(part, Symbol::Exit.around(placed.at)).named(texts, name, align);
    drawn.with(&texts.notes[0], Style::Note, note, align).enclosed()
}

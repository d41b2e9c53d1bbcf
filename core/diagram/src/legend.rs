//! Says what the icons and lines of a scene mean.

use std::collections::BTreeSet;

use toscope_layout::{Point, Rect, route};
use toscope_model::family::NodeFamily;

use crate::change::{ChangeStatus, status};
use crate::edge_family::EdgeFamily;
use crate::figure::{Hue, Symbol};
use crate::icon;
use crate::markup::Element;
use crate::model::{Part, Resolution};
use crate::scene::{NodeShape, Scene, SceneNode};

const ROW: f64 = 26.0;
const SAMPLE: f64 = 34.0;
const GAP: f64 = 16.0;
/// The words are all the legend's own, so a mean width will do.
const LETTER: f64 = 6.4;

#[derive(Clone, Debug, PartialEq)]
pub struct Legend {
    /// A `<g>` whose top left corner is the origin.
    pub markup: Element,
    pub width: f64,
    pub height: f64,
}

impl Scene {
    /// Has only what the scene uses, in as many columns as fit `width`, and at least one.
    pub fn legend(&self, width: f64) -> Legend {
        let families = |shape: NodeShape| -> BTreeSet<_> {
            let is_drawn =
                |node: &&SceneNode| node.figure.as_ref().is_none_or(|it| it.part != Part::Caption);
            self.nodes
                .iter()
                .filter(|it| it.shape == shape)
                .filter(is_drawn)
                .map(|it| it.family)
                .collect()
        };
        let arrows = self.edges.iter().filter(|edge| edge.figure.is_none());
        let arrows = arrows.filter(|edge| status(&edge.change) != Some(ChangeStatus::Trace));
        let lines: BTreeSet<_> = arrows.map(|edge| edge.family).collect();
        let figures =
            self.nodes.iter().map(|it| &it.figure).chain(self.edges.iter().map(|it| &it.figure));
        let symbols: BTreeSet<_> =
            figures.flatten().flat_map(|it| &it.symbols).map(|it| it.0).collect();
        let resolutions = [(Resolution::Matched, "Matched"), (Resolution::Open, "Left open")];
        let resolutions = resolutions
            .into_iter()
            .filter(|(resolution, _)| self.edges.iter().any(|it| it.resolution == *resolution));
        let has_conditions = self.nodes.iter().any(|it| it.is_conditional)
            || self.edges.iter().any(|it| it.is_conditional);
        let entries: Vec<_> = self
            .change_entries()
            .chain(families(NodeShape::Box).into_iter().map(|it| (icon::title(it), tile(it))))
            .chain(families(NodeShape::Chip).into_iter().map(|it| (icon::title(it), chip(it))))
            .chain(symbols.into_iter().map(|it| (it.title(), symbol(it))))
            .chain(lines.into_iter().map(|it| (it.title(), arrow(it, Resolution::Explicit))))
            .chain(resolutions.map(|(it, title)| (title, arrow(EdgeFamily::Other, it))))
            .chain(has_conditions.then(|| ("Conditional", dashes())))
            .collect();
        Legend::of(entries, width)
    }

    /// The same for the marks of a compared diagram alone.
    pub fn legend_of_changes(&self, width: f64) -> Legend {
        Legend::of(self.change_entries().collect(), width)
    }

    pub fn has_changes(&self) -> bool {
        self.change_entries().next().is_some()
    }

    fn change_entries(&self) -> impl Iterator<Item = (&'static str, Element)> {
        let marks =
            self.nodes.iter().map(|it| &it.change).chain(self.edges.iter().map(|it| &it.change));
        let marks = marks.chain(self.overlays.iter().map(|it| &it.change));
        let changes: BTreeSet<_> = marks.filter_map(status).collect();
        changes.into_iter().map(|it| (it.title(), it.sample()))
    }
}

impl Legend {
    fn of(entries: Vec<(&str, Element)>, width: f64) -> Self {
        let longest = entries.iter().map(|(title, _)| title.len()).max().unwrap_or(0);
        let pitch = (SAMPLE + LETTER * longest as f64 + GAP).ceil();
        let columns = (((width + GAP) / pitch) as usize).clamp(1, entries.len().max(1));
        let rows = entries.len().div_ceil(columns);
        let mut markup = Element::new("g", "dg-legend");
        for (index, (title, mut entry)) in entries.into_iter().enumerate() {
            entry.children.push(Element::text("dg-subtitle", title, Point::new(SAMPLE, 17.0)));
            let corner = Point::new(pitch * (index / rows) as f64, ROW * (index % rows) as f64);
            markup.children.push(entry.at(corner));
        }
        Legend { markup, width: pitch * columns as f64 - GAP, height: ROW * rows as f64 }
    }
}

fn tile(family: NodeFamily) -> Element {
    let frame = Rect { x: 3.0, y: 2.5, width: 21.0, height: 21.0 };
    let icon = Element::path("dg-icon", icon::path(family))
        .with("transform", "translate(1.5 1) scale(0.8)");
    let children = vec![Element::rect("dg-tile", frame, 6.0), icon];
    Element { children, ..Element::new("g", icon::class(family)) }
}

fn chip(family: NodeFamily) -> Element {
    let frame = Rect { x: 0.0, y: 6.0, width: 28.0, height: 14.0 };
    let children = vec![Element::rect("dg-tile", frame, 4.0)];
    Element { children, ..Element::new("g", icon::class(family)) }
}

fn symbol(symbol: Symbol) -> Element {
    let area = match symbol {
        Symbol::Bar => Rect { x: 0.0, y: 10.0, width: 28.0, height: 6.0 },
        Symbol::Continuation => Rect { x: 6.0, y: 11.0, width: 16.0, height: 4.0 },
        _ => symbol.around(Point::new(14.0, 13.0)).1,
    };
    let hue = if symbol == Symbol::Exit { Hue::External } else { Hue::Neutral };
    let children = vec![Element::path(symbol.class(), &symbol.path(area))];
    Element { children, ..Element::new("g", hue.class().trim_start()) }
}

fn dashes() -> Element {
    let line = route::line(&[Point::new(0.0, 13.0), Point::new(28.0, 13.0)]);
    let children = vec![Element::path("dg-route", &line)];
    Element { children, ..Element::new("g", "dg-conditional") }
}

fn arrow(family: EdgeFamily, resolution: Resolution) -> Element {
    let points = [Point::new(0.0, 13.0), Point::new(28.0, 13.0)];
    let children = vec![
        Element::path("dg-route", &route::line(&points)),
        Element::path("dg-arrow", &family.head(&points)),
    ];
    Element { children, ..Element::new("g", &format!("{}{}", family.class(), resolution.class())) }
}

//! Writes a scene as a standalone SVG file.

use std::fmt::{self, Display, Write};

use toscope_layout::{Point, Rect};

use super::aspect::AspectRatio;
use super::theme::Theme;
use crate::badge::Badges;
use crate::markup::{Element, RenderMode};
use crate::options::View;
use crate::scene::Scene;
use crate::text::Font;

/// A legend under a narrow picture may still be this wide.
const LEGEND_WIDTH: f64 = 320.0;
/// So may a title be this wide.
const MAX_TITLE_WIDTH: f64 = 900.0;
/// As the stylesheet has it.
const TITLE_SIZE: f64 = 20.0;
const NOTE_LINE: f64 = 22.0;
/// A mean width, with some to spare.
const NOTE_LETTER: f64 = 7.5;

#[derive(Clone, Debug, Default)]
pub struct SvgOptions {
    pub theme: Theme,
    /// From [`Scene::badges`].
    pub badges: Badges,
    /// Whether a legend stands under the picture.
    pub legend: bool,
    /// Stands above the picture, unless it is blank.
    pub title: Option<String>,
    /// The picture gets margins that give it this shape.
    pub aspect: Option<AspectRatio>,
    /// Leaves the background out.
    pub transparent: bool,
}

impl Scene {
    /// The picture. It needs no script, font file or other resource.
    pub fn to_svg(&self, options: &SvgOptions) -> String {
        self.to_svg_with_notes(options, &[])
    }

    /// With short lines of toscope's own words under it.
    pub fn to_svg_with_notes(&self, options: &SvgOptions, notes: &[String]) -> String {
        fmt::from_fn(|out| self.write_svg(out, options, true, notes)).to_string()
    }

    /// With a legend, for an HTML page that has [`Theme::stylesheet`] once for all its pictures.
    pub fn to_inline_svg(&self, badges: &Badges) -> String {
        let options = SvgOptions { badges: badges.clone(), legend: true, ..SvgOptions::default() };
        fmt::from_fn(|out| self.write_svg(out, &options, false, &[])).to_string()
    }

    fn write_svg(
        &self,
        out: &mut dyn Write,
        options: &SvgOptions,
        has_stylesheet: bool,
        notes: &[String],
    ) -> fmt::Result {
        let SvgOptions { theme, badges, .. } = options;
        let mut canvas = self.bounds();
        let notice = (self.view == View::Network && self.nodes.is_empty()).then(|| {
            canvas.width = LEGEND_WIDTH;
            Element::text(
                "dg-title",
                "This template has no network.",
                Point::new(Self::MARGIN, 28.0),
            )
        });
        let omission = self.omission().map(|text| {
            let at = Point::new(canvas.x + Self::MARGIN, canvas.bottom());
            canvas.width = canvas.width.max(LEGEND_WIDTH);
            canvas.height += Self::MARGIN;
            Element::text("dg-subtitle dg-note", &text, at)
        });
        let legend = options.legend.then(|| {
            let legend = self.legend(LEGEND_WIDTH.max(canvas.width - 2.0 * Self::MARGIN));
            let corner = Point::new(canvas.x + Self::MARGIN, canvas.bottom());
            canvas.width = canvas.width.max(legend.width + 2.0 * Self::MARGIN);
            canvas.height += legend.height + Self::MARGIN;
            legend.markup.at(corner)
        });
        let notes = Vec::from_iter(notes.iter().map(|note| {
            let start = Point::new(canvas.x + Self::MARGIN, canvas.bottom());
            canvas.width = canvas.width.max(NOTE_LETTER * note.len() as f64 + 2.0 * Self::MARGIN);
            canvas.height += NOTE_LINE;
            Element::text("dg-title", note, start)
        }));
        let title = options.title.as_deref().map(str::trim).filter(|it| !it.is_empty());
        let heading = title.map(|title| {
            let line =
                Font::new(TITLE_SIZE, true).within(canvas.width.max(MAX_TITLE_WIDTH)).fit(title);
            canvas.width = canvas.width.max(line.width + 2.0 * Self::MARGIN);
            (canvas.y, canvas.height) =
                (canvas.y - 2.0 * TITLE_SIZE, canvas.height + 2.0 * TITLE_SIZE);
            let start =
                Point::new(canvas.x + Self::MARGIN, canvas.y + Self::MARGIN + 0.8 * TITLE_SIZE);
            Element::text("dg-title dg-picture-title", &line.text, start)
        });
        let canvas = options.aspect.map_or(canvas, |it| it.around(canvas));
        let Rect { x, y, width, height } = canvas;
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" class="dg" "#)?;
        writeln!(out, r#"width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">"#)?;
        writeln!(
            out,
            "<title>{}</title>",
            Escaped(&title.map_or_else(|| self.title(), Into::into))
        )?;
        if has_stylesheet {
            writeln!(out, "<style>\n{}\n</style>", theme.stylesheet())?;
        }

        let nodes = self
            .nodes
            .iter()
            .zip(0..)
            .map(|(it, at)| it.markup(RenderMode::Static, badges.of_node(at)));
        let edges = self
            .edges
            .iter()
            .zip(0..)
            .map(|(it, at)| it.markup(RenderMode::Static, badges.of_edge(at)));
        let overlays =
            self.overlays.iter().filter(|it| it.bounds().is_some()).map(|it| it.markup());
        let background = (!options.transparent)
            .then(|| Element::rect("dg-canvas", canvas, 0.0))
            .into_iter()
            .chain(heading)
            .chain(notice)
            .chain(notes);
        let overlays = overlays.chain(self.overlay_caption());
        let background = self.image_definitions().into_iter().chain(background).chain(omission);
        for element in background.chain(nodes).chain(edges).chain(overlays).chain(legend) {
            write_element(out, &element)?;
            writeln!(out)?;
        }
        writeln!(out, "</svg>")
    }

    fn title(&self) -> String {
        let hidden: usize = self.nodes.iter().map(|node| node.hidden_nodes.len()).sum();
        let shown = self.nodes.iter().filter(|node| node.terminal.is_none()).count();
        match (&self.view, shown + hidden) {
            (View::Topology, 1) => "Topology of 1 node".into(),
            (View::Topology, count) => format!("Topology of {count} nodes"),
            (View::Network, _) => "Network".into(),
            (View::Types, _) => "Types".into(),
            (View::Order, _) => "Order of deployment".into(),
            (View::Workflow(name), _) => format!("Workflow {name}"),
        }
    }
}

fn write_element(out: &mut dyn Write, element: &Element) -> fmt::Result {
    write!(out, "<{}", element.tag)?;
    for (name, value) in &element.attributes {
        write!(out, r#" {name}="{}""#, Escaped(value))?;
    }
    if !element.class.is_empty() {
        write!(out, r#" class="{}""#, element.class)?;
    }
    if element.text.is_empty() && element.children.is_empty() {
        return write!(out, "/>");
    }
    write!(out, ">{}", Escaped(&element.text))?;
    element.children.iter().try_for_each(|child| write_element(out, child))?;
    write!(out, "</{}>", element.tag)
}

/// Text for an element or a quoted attribute.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            '\t' | '\n' | '\r' | '\u{7f}'..='\u{9f}' => write!(out, "&#{};", u32::from(c)),
            _ if toscope_base::diagnostic::is_bidi_control(c) => write!(out, "&#{};", u32::from(c)),
            // XML 1.0, section 2.2, has no way to write these.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => out.write_char('\u{fffd}'),
            _ => out.write_char(c),
        })
    }
}

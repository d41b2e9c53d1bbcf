//! Writes a scene as a standalone SVG file.

use std::fmt::{self, Display, Write};

use super::badge::Badge;
use super::geometry::{Point, Rect};
use super::scene::{Scene, SceneEdge, SceneMark, SceneNode, SceneText};
use super::theme::Theme;
use crate::diagnostic::Diagnostic;

impl Scene {
    /// The picture, with a badge on each node and edge that `diagnostics` find fault with. It
    /// needs no script, font file or other resource.
    pub fn to_svg(&self, theme: Theme, diagnostics: &[Diagnostic]) -> String {
        fmt::from_fn(|out| self.write_svg(out, theme, diagnostics)).to_string()
    }

    fn write_svg(&self, out: &mut impl Write, theme: Theme, found: &[Diagnostic]) -> fmt::Result {
        let (width, height) = (self.width, self.height);
        let size = format!(r#"width="{width}" height="{height}""#);
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" class="dg" "#)?;
        writeln!(out, r#"{size} viewBox="0 0 {width} {height}">"#)?;
        let plural = if self.nodes.len() == 1 { "" } else { "s" };
        writeln!(out, "<title>Topology of {} node{plural}</title>", self.nodes.len())?;
        writeln!(out, "<style>\n{}\n</style>", theme.stylesheet())?;
        writeln!(out, r#"<rect class="dg-canvas" {size}/>"#)?;
        let badges = self.badges(found);
        for (node, badge) in self.nodes.iter().zip(badges.nodes) {
            write_node(out, node, badge)?;
        }
        for (edge, badge) in self.edges.iter().zip(badges.edges) {
            write_edge(out, edge, badge)?;
        }
        writeln!(out, "</svg>")
    }
}

fn write_node(out: &mut impl Write, node: &SceneNode, badge: Option<Badge>) -> fmt::Result {
    write!(out, r#"<g data-node="{}""#, Escaped(&node.name))?;
    write_class_and_title(out, &node.class(), &node.tooltip, badge)?;
    write_card(out, node)?;
    if let Some(SceneMark { at: Point { x, y }, tooltip }) = &node.mark {
        write!(out, r#"<g class="dg-mark" transform="translate({x} {y})">"#)?;
        write!(out, r#"<title>{}</title><path d="{}"/>"#, Escaped(tooltip), SceneMark::SHAPE)?;
        write!(out, r#"<text y="{}">{}</text></g>"#, SceneMark::BASELINE, SceneMark::TEXT)?;
    }
    write_badge(out, badge, node.badge)?;
    writeln!(out, "</g>")
}

/// What a node and a placeholder have in common.
fn write_card(out: &mut impl Write, node: &SceneNode) -> fmt::Result {
    write_rect(out, "dg-box", node.frame, SceneNode::RADIUS)?;
    if let Some(stack) = node.stack() {
        write!(out, r#"<path class="dg-stack" d="{stack}"/>"#)?;
    }
    write_rect(out, "dg-tile", node.tile, SceneNode::TILE_RADIUS)?;
    let (Rect { x, y, .. }, icon) = (node.tile, node.family.icon());
    write!(out, r#"<path class="dg-icon" transform="translate({x} {y})" d="{icon}"/>"#)?;
    write_text(out, "dg-title", &node.title)?;
    write_text(out, "dg-subtitle", &node.subtitle)
}

fn write_edge(out: &mut impl Write, edge: &SceneEdge, badge: Option<Badge>) -> fmt::Result {
    write!(out, r#"<g data-edge="" data-source="{}""#, Escaped(&edge.source))?;
    if let Some(target) = &edge.target {
        write!(out, r#" data-target="{}""#, Escaped(target))?;
    }
    write_class_and_title(out, edge.class(), &edge.tooltip, badge)?;
    write!(out, r#"<path class="dg-route" d="{}"/>"#, Escaped(&edge.path))?;
    write!(out, r#"<path class="dg-arrow" d="{}"/>"#, Escaped(&edge.arrow))?;
    write_rect(out, "dg-pill", edge.pill, SceneEdge::PILL_RADIUS)?;
    write_text(out, "dg-label", &edge.label)?;
    if let Some(placeholder) = &edge.placeholder {
        write!(out, r#"<g data-placeholder="{}""#, Escaped(&placeholder.name))?;
        write_class_and_title(out, &placeholder.placeholder_class(), &placeholder.tooltip, None)?;
        write_card(out, placeholder)?;
        write!(out, "</g>")?;
    }
    write_badge(out, badge, edge.badge)?;
    writeln!(out, "</g>")
}

/// Ends the start tag of a node's or an edge's group.
fn write_class_and_title(
    out: &mut impl Write,
    class: &str,
    tooltip: &str,
    badge: Option<Badge>,
) -> fmt::Result {
    let (state, problems) = match badge {
        Some(badge) => (format!(" {}", badge.class()), format!("\n{}", badge.description())),
        None => Default::default(),
    };
    write!(out, r#" class="{class}{state}">"#)?;
    write!(out, "<title>{}{}</title>", Escaped(tooltip), Escaped(&problems))
}

fn write_rect(out: &mut impl Write, class: &str, rect: Rect, radius: f64) -> fmt::Result {
    let Rect { x, y, width, height } = rect;
    write!(out, r#"<rect class="{class}" x="{x}" y="{y}" "#)?;
    write!(out, r#"width="{width}" height="{height}" rx="{radius}"/>"#)
}

fn write_text(out: &mut impl Write, class: &str, text: &SceneText) -> fmt::Result {
    let Point { x, y } = text.at;
    write!(out, r#"<text class="{class}" x="{x}" y="{y}">{}</text>"#, Escaped(&text.text))
}

fn write_badge(out: &mut impl Write, badge: Option<Badge>, Point { x, y }: Point) -> fmt::Result {
    let Some(badge) = badge else { return Ok(()) };
    write!(out, r#"<g class="dg-badge" transform="translate({x} {y})">"#)?;
    write!(out, r#"<path d="{}"/>"#, badge.shape())?;
    write!(out, r#"<text y="{}">{}</text></g>"#, Badge::BASELINE, badge.text())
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
            // XML 1.0, section 2.2, has no way to write these.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => out.write_char('\u{fffd}'),
            _ => out.write_char(c),
        })
    }
}

//! Groups and policies, drawn over a scene without moving anything in it.
//!
//! One outline goes around all members where it would take in no other node. Otherwise each
//! member gets its own, so that nothing seems to belong that does not.

use rustc_hash::FxHashMap;
use toscope_base::{ItemKind, ItemPath};
use toscope_layout::{Point, Rect, Size};
use toscope_model::family::NodeFamily;

use crate::icon;
use crate::markup::Element;
use crate::model::DiagramOverlay;
use crate::scene::{Outline, Scene, SceneOverlay};
use crate::text::{Font, lines};

const HUES: usize = 5;
/// From a box to its first outline, and on to each further one. A host has room for three.
const OFFSET: f64 = 5.0;
const STEP: f64 = 3.0;
const MAX_RINGS: u8 = 3;
const TAG_HEIGHT: f64 = 16.0;
/// The width of a tag that has only its icon.
const BARE_TAG: f64 = 20.0;
/// In a larger scene no common outline is tried, since that looks at every node.
const MAX_NODES: usize = 500;

impl Outline {
    fn path(self) -> String {
        const R: f64 = 14.0;
        let Self { frame, gap: (from, to) } = self;
        let (left, top, right, bottom) =
            (frame.x + R, frame.y + R, frame.right() - R, frame.bottom());
        let turn = |x: f64, y: f64| format!("a{R} {R} 0 0 0 {} {}", x * R, y * R);
        let corners = [turn(1.0, -1.0), turn(-1.0, -1.0), turn(-1.0, 1.0), turn(1.0, 1.0)];
        let [first, second, third, fourth] = corners;
        let (start, end) = (to.clamp(left, right.max(left)), from.max(left));
        format!(
            "M{start} {bottom}H{right}{first}V{top}{second}H{left}{third}V{}{fourth}H{end}",
            bottom - R
        )
    }
}

impl SceneOverlay {
    pub(crate) fn new(overlay: &DiagramOverlay, number: usize, members: Vec<usize>) -> Self {
        let label = Font::TAG.fit(&overlay.name);
        let title = format!("{} {}", icon::title(family(&overlay.id)), overlay.name);
        Self {
            id: overlay.id.clone(),
            name: overlay.name.clone(),
            tooltip: lines([title, overlay.type_name.clone()]),
            members,
            hue: number % HUES,
            label: label.text,
            label_width: label.width,
            outlines: Vec::new(),
            tags: Vec::new(),
        }
    }

    pub fn family(&self) -> NodeFamily {
        family(&self.id)
    }

    /// The box of its first tag; `None` when nothing is drawn for it.
    pub fn tag_box(&self) -> Option<Rect> {
        self.tags.first().copied().or(self.outlines.first().map(|it| it.frame))
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.outlines.iter().map(|it| it.frame).chain(self.tags.iter().copied()).reduce(Rect::union)
    }

    /// A `<g data-group>` or a `<g data-policy>`.
    pub fn markup(&self) -> Element {
        let kind = if self.family() == NodeFamily::Group { "data-group" } else { "data-policy" };
        let dashes = if self.family() == NodeFamily::Group { "" } else { " dg-ruling" };
        let class = format!("dg-overlay dg-hue-{}{dashes}", self.hue);
        let mut group = Element::group(&class, &self.tooltip).with(kind, &self.name);
        group
            .children
            .extend(self.outlines.iter().map(|it| Element::path("dg-outline", &it.path())));
        for &tag in &self.tags {
            let place = format!("translate({} {}) scale(0.7)", tag.x, tag.y - 2.5);
            group.children.push(Element::rect("dg-tag", tag, TAG_HEIGHT / 2.0));
            group.children.push(
                Element::path("dg-glyph", icon::path(self.family())).with("transform", &place),
            );
            if tag.width > BARE_TAG {
                let at = Point::new(tag.x + BARE_TAG - 1.0, tag.y + 11.5);
                group.children.push(Element::text("dg-name", &self.label, at));
            }
        }
        group
    }
}

fn family(id: &ItemPath) -> NodeFamily {
    if id.kind() == Some(ItemKind::Group) { NodeFamily::Group } else { NodeFamily::Policy }
}

impl Scene {
    pub(crate) fn outline_overlays(&mut self, is_on: &dyn Fn(&ItemPath) -> bool) {
        let mut rings = vec![0u8; self.nodes.len()];
        // Where the next tag goes, for each bottom left corner that has tags.
        let mut next_tag = FxHashMap::default();
        let mut overlays = std::mem::take(&mut self.overlays);
        for overlay in &mut overlays {
            (overlay.outlines, overlay.tags) = Default::default();
            if !is_on(&overlay.id) {
                continue;
            }
            for (frame, members) in self.enclosures(&overlay.members) {
                let ring = members.iter().map(|&it| rings[it]).max().unwrap_or(0);
                members.iter().for_each(|&it| rings[it] = (ring + 1).min(MAX_RINGS - 1));

                let x = next_tag
                    .entry((frame.x as i64, frame.bottom() as i64))
                    .or_insert(frame.x + 8.0);
                let outline = frame.grown(OFFSET + STEP * f64::from(ring));
                overlay.outlines.push(Outline { frame: outline, gap: (frame.x + 8.0, *x) });
                let widths = [BARE_TAG + overlay.label_width + 2.0, BARE_TAG];
                if let Some(width) = widths.into_iter().find(|width| *x + width <= frame.right()) {
                    let corner = Point::new(*x, frame.bottom() - 3.0);
                    overlay.tags.push(Rect::new(corner, Size { width, height: TAG_HEIGHT }));
                    *x += width + 3.0;
                }
            }
        }
        self.overlays = overlays;
    }

    /// The boxes to be outlined, each with the members that it stands for.
    fn enclosures<'a>(&self, members: &'a [usize]) -> Vec<(Rect, &'a [usize])> {
        let frames = members.iter().map(|&member| self.nodes[member].frame);
        match frames.clone().reduce(Rect::union) {
            Some(whole) if self.holds_only(whole, members) => vec![(whole, members)],
            _ => frames.zip(members.chunks(1)).collect(),
        }
    }

    /// Whether every box that touches `area` is a member, or a host of all of them.
    fn holds_only(&self, area: Rect, members: &[usize]) -> bool {
        let reach = area.grown(OFFSET);
        let is_non_member = |frame: Rect| frame.overlaps(reach) && frame.union(reach) != frame;
        let others = self.nodes.iter().enumerate().filter(|(at, _)| !members.contains(at));
        let placeholders = self.edges.iter().filter_map(|edge| edge.placeholder.as_deref());
        let mut others = others.map(|(_, node)| node).chain(placeholders);
        self.nodes.len() <= MAX_NODES && !others.any(|node| is_non_member(node.frame))
    }
}

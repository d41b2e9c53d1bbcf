//! Groups and policies, drawn over a scene without moving anything in it.
//!
//! One outline goes around all members where it would take in no other node. Otherwise each
//! member gets its own, so that nothing seems to belong that does not. In the network view
//! each box gets its own, and what is smaller only a tag.

use rustc_hash::FxHashMap;
use toscope_base::{ItemKind, ItemPath};
use toscope_layout::{Point, Rect, Size};
use toscope_model::family::NodeFamily;

use crate::icon;
use crate::markup::Element;
use crate::model::DiagramOverlay;
use crate::options::View;
use crate::scene::{NodeShape, Outline, Scene, SceneNode, SceneOverlay};
use crate::text::{Font, lines};

const HUES: usize = 5;
/// From a box to its first outline, and on to each further one. A host has room for three.
const OFFSET: f64 = 5.0;
const STEP: f64 = 3.0;
const MAX_RINGS: u8 = 3;
const TAG_HEIGHT: f64 = 16.0;
/// The width of a tag that has only its icon.
const BARE_TAG: f64 = 20.0;
/// No wire crosses this much of the start of a bus.
const BUS_TAGS: f64 = 136.0;
/// In a larger scene no common outline is tried, since that looks at every node.
const MAX_NODES: usize = 500;

impl Outline {
    fn path(self) -> String {
        const R: f64 = 14.0;
        let Self { frame, gap: (from, to), has_tags_on_top } = self;
        // From the side with the tags to the opposite one, and back.
        let (near, far, down) = match has_tags_on_top {
            true => (frame.y, frame.bottom(), -1.0),
            false => (frame.bottom(), frame.y, 1.0),
        };
        let (left, right, sweep) = (frame.x + R, frame.right() - R, u8::from(has_tags_on_top));
        let turn = |x: f64, y: f64| format!("a{R} {R} 0 0 {sweep} {} {}", x * R, y * R * down);
        let corners = [turn(1.0, -1.0), turn(-1.0, -1.0), turn(-1.0, 1.0), turn(1.0, 1.0)];
        let [first, second, third, fourth] = corners;
        let (start, end) = (to.clamp(left, right.max(left)), from.max(left));
        let (there, back) = (far + R * down, near - R * down);
        format!("M{start} {near}H{right}{first}V{there}{second}H{left}{third}V{back}{fourth}H{end}")
    }
}

impl SceneOverlay {
    pub(crate) fn new(overlay: &DiagramOverlay, number: usize, members: Vec<usize>) -> Self {
        let label = Font::TAG.fit(&match &overlay.multiplicity {
            Some(count) => format!("{count} × {}", overlay.name),
            None => overlay.name.clone(),
        });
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

/// The next tag in `strip` from `x` on, with its name if there is room for that.
fn tag(strip: Rect, x: &mut f64, label_width: f64) -> Option<Rect> {
    let widths = [BARE_TAG + label_width + 2.0, BARE_TAG];
    let width = widths.into_iter().find(|width| *x + width <= strip.right())?;
    let corner = Point::new(std::mem::replace(x, *x + width + 3.0), strip.y);
    Some(Rect::new(corner, Size { width, height: TAG_HEIGHT }))
}

impl SceneNode {
    /// Where tags cover neither its labels nor its wires, in the network view.
    fn tag_strip(&self) -> Rect {
        let (Self { frame, tile, .. }, height) = (self, TAG_HEIGHT);
        let (x, y, width) = match self.shape {
            NodeShape::Box | NodeShape::Boundary => {
                let has_ports_on_top = tile.y - frame.y > 2.0 * OFFSET + TAG_HEIGHT;
                let y =
                    if has_ports_on_top { frame.bottom() - 3.0 } else { frame.y - height + 3.0 };
                (frame.x + 8.0, y, frame.width - 20.0)
            }
            NodeShape::Bus => (tile.x, tile.center().y - height / 2.0, BUS_TAGS),
            NodeShape::Chip => (frame.x - BARE_TAG, frame.center().y - height / 2.0, BARE_TAG),
            NodeShape::Port => {
                let centre = self.beside_symbol(-1.0);
                (centre.x - BARE_TAG / 2.0, centre.y - height / 2.0, BARE_TAG)
            }
        };
        Rect { x, y, width, height }
    }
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
            if self.view == View::Network {
                for &member in &overlay.members {
                    let (node, ring) = (&self.nodes[member], f64::from(rings[member]));
                    rings[member] = (rings[member] + 1).min(MAX_RINGS - 1);
                    let (strip, frame) = (node.tag_strip(), node.frame.grown(OFFSET + STEP * ring));
                    let x = next_tag.entry((strip.x as i64, strip.y as i64)).or_insert(strip.x);
                    if matches!(node.shape, NodeShape::Box | NodeShape::Boundary) {
                        let has_tags_on_top = strip.y < node.frame.y;
                        overlay.outlines.push(Outline {
                            frame,
                            gap: (strip.x, *x),
                            has_tags_on_top,
                        });
                    }
                    overlay.tags.extend(tag(strip, x, overlay.label_width));
                }
                continue;
            }
            for (frame, members) in self.enclosures(&overlay.members) {
                let ring = members.iter().map(|&it| rings[it]).max().unwrap_or(0);
                members.iter().for_each(|&it| rings[it] = (ring + 1).min(MAX_RINGS - 1));

                let x = next_tag
                    .entry((frame.x as i64, frame.bottom() as i64))
                    .or_insert(frame.x + 8.0);
                let outline = frame.grown(OFFSET + STEP * f64::from(ring));
                overlay.outlines.push(Outline {
                    frame: outline,
                    gap: (frame.x + 8.0, *x),
                    has_tags_on_top: false,
                });
                let strip = Rect { y: frame.bottom() - 3.0, ..frame };
                overlay.tags.extend(tag(strip, x, overlay.label_width));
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

//! The row of tags on a node: whole names as far as they fit, then numbers of the list, then a count.

use toscope_base::sort::LeanSort;
use toscope_layout::{Point, Rect, Size};
use toscope_model::family::NodeFamily;

use crate::options::View;
use crate::scene::{NodeShape, Scene, SceneNode, Tag, TagFace};
use crate::text::{Font, lines};

pub(super) const HEIGHT: f64 = 16.0;
/// The width of a tag that has only its icon.
pub(super) const BARE: f64 = 20.0;
const GAP: f64 = 3.0;
/// No wire crosses this much of the start of a bus.
const BUS_TAGS: f64 = 136.0;
/// How far tags stay from where an edge meets the box.
const CLEARANCE: f64 = 8.0;
/// The tooltip of a count names no more.
const MAX_LISTED: usize = 12;

pub(super) fn number_width(number: usize) -> f64 {
    (Font::TAG.fit(&number.to_string()).width + 8.0).max(HEIGHT + 2.0)
}

impl Scene {
    /// `numbers` and `enclosed` are by overlay.
    pub(super) fn tag_nodes(
        &mut self,
        shown: &[usize],
        numbers: &[Option<usize>],
        enclosed: &[bool],
    ) {
        let mut tagged = vec![Vec::new(); self.nodes.len()];
        for &at in shown {
            let members = self.overlays[at].members.iter().copied();
            let bottom_left = |&it: &usize| {
                let frame = self.nodes[it].frame;
                (-frame.bottom() as i64, frame.x as i64)
            };
            let only = members.clone().min_by_key(bottom_left).filter(|_| enclosed[at]);
            for member in members.filter(|&it| only.is_none_or(|only| only == it)) {
                let overlays = &mut tagged[self.shown_node(member)];
                overlays.extend((overlays.last() != Some(&at)).then_some(at));
            }
        }
        let mut ends = vec![Vec::new(); self.nodes.len()];
        for edge in &self.edges {
            ends[edge.ends.0].extend(edge.points.first().copied());
            edge.ends.1.inspect(|&target| ends[target].extend(edge.points.last().copied()));
        }
        let names: Vec<_> = self.overlays.iter().map(|it| Font::TAG.fit(&it.label)).collect();
        for (node, overlays) in tagged.into_iter().enumerate().filter(|it| !it.1.is_empty()) {
            let name =
                |at: usize| (TagFace::Name(names[at].text.clone()), BARE + names[at].width + 2.0);
            let number = |at: usize| match numbers[at] {
                Some(number) => Some((TagFace::Number(number), number_width(number))),
                None => (overlays.len() == 1).then_some((TagFace::Icon, BARE)),
            };
            let wanted = overlays.iter().map(|&at| BARE + names[at].width + 2.0 + GAP).sum::<f64>();
            let strip = match self.view {
                View::Network => self.nodes[node].strip_among_ports(),
                _ => self.nodes[node].strip_among_edges(&ends[node], wanted),
            };
            let faces = self.faces(&overlays, strip.width, &name, &number);
            let mut x = strip.x;
            for (at, (face, width)) in overlays.iter().zip(faces) {
                let frame = Rect::new(Point::new(x, strip.y), Size { width, height: HEIGHT });
                self.overlays[*at].tags.push(Tag { frame, face });
                x += width + GAP;
            }
        }
    }

    /// What the tags of `overlays` show, and their widths. The last may count all that are left.
    fn faces(
        &self,
        overlays: &[usize],
        room: f64,
        name: &dyn Fn(usize) -> (TagFace, f64),
        number: &dyn Fn(usize) -> Option<(TagFace, f64)>,
    ) -> Vec<(TagFace, f64)> {
        let width = |faces: &[(TagFace, f64)]| faces.iter().map(|it| it.1 + GAP).sum::<f64>() - GAP;
        let most = ((room + GAP) / (HEIGHT + GAP)) as usize;
        let mut faces: Vec<_> =
            overlays.iter().take(most.max(1)).map_while(|&at| number(at)).collect();
        if overlays.len() <= most.max(1) {
            // Groups come first, and are what other rows of the list refer to.
            let groups = overlays
                .iter()
                .take_while(|&&at| self.overlays[at].family() == NodeFamily::Group)
                .count();
            for named in [overlays.len(), groups] {
                let (first, rest) = overlays.split_at(named);
                let all =
                    first.iter().map(|&at| Some(name(at))).chain(rest.iter().map(|&at| number(at)));
                if let Some(all) = all.collect::<Option<Vec<_>>>().filter(|it| width(it) <= room) {
                    return all;
                }
            }
        }
        if faces.len() == overlays.len() && (faces.len() == 1 || width(&faces) <= room) {
            return faces;
        }
        let count_width = |count: usize| number_width(count) + 8.0;
        while !faces.is_empty()
            && width(&faces) + GAP + count_width(overlays.len() - faces.len()) > room
        {
            faces.pop();
        }
        let rest = &overlays[faces.len()..];
        let names = rest.iter().take(MAX_LISTED).map(|&at| self.overlays[at].name.clone());
        let tooltip = lines(names.chain((rest.len() > MAX_LISTED).then(|| "…".into())));
        faces.push((TagFace::Count(rest.len(), tooltip), count_width(rest.len())));
        faces
    }
}

impl SceneNode {
    /// The stretch of its bottom at which no edge ends, or that of its top if it suits better.
    fn strip_among_edges(&self, ends: &[Point], wanted: f64) -> Rect {
        let frame = self.frame;
        let free = |border: f64, y: f64, from: f64, to: f64| {
            let mut stops: Vec<_> =
                ends.iter().filter(|it| it.y == border).map(|it| it.x).collect();
            stops.retain(|x| (from - CLEARANCE..to + CLEARANCE).contains(x));
            stops.extend([from - CLEARANCE, to + CLEARANCE]);
            stops.lean_sort_by(f64::total_cmp);
            let between = |it: &[f64]| Rect {
                x: it[0] + CLEARANCE,
                y,
                width: it[1] - it[0] - 2.0 * CLEARANCE,
                height: HEIGHT,
            };
            Vec::from_iter(stops.windows(2).map(between))
        };
        // The corners of the top are for its buttons and its badge. Edges enter a host beside its name.
        let top_end = match self.is_host {
            true => self.header_area().right().min(frame.right() - 14.0),
            false => frame.right() - 14.0,
        };
        let top = free(frame.y, frame.y - HEIGHT + 6.0, frame.x + 14.0, top_end);
        let bottom = free(frame.bottom(), frame.bottom() - 6.0, frame.x + 8.0, frame.right() - 8.0);
        let strips = bottom.into_iter().filter(|_| !self.is_host).chain(top);
        strips.min_by_key(|it| -it.width.min(wanted) as i64).unwrap_or(frame)
    }

    /// Where tags cover neither its labels nor its wires, in the network view.
    fn strip_among_ports(&self) -> Rect {
        let (Self { frame, tile, .. }, height) = (self, HEIGHT);
        let (x, y, width) = match self.shape {
            NodeShape::Box | NodeShape::Boundary | NodeShape::Terminal => {
                let has_ports_on_top = tile.y - frame.y > 10.0 + height;
                let y =
                    if has_ports_on_top { frame.bottom() - 3.0 } else { frame.y - height + 6.0 };
                (frame.x + 8.0, y, frame.width - 20.0)
            }
            NodeShape::Bus => (tile.x, tile.center().y - height / 2.0, BUS_TAGS),
            NodeShape::Chip => (frame.x - BARE, frame.center().y - height / 2.0, BARE),
            NodeShape::Port => {
                let centre = self.beside_symbol(-1.0);
                (centre.x - BARE / 2.0, centre.y - height / 2.0, BARE)
            }
        };
        Rect { x, y, width, height }
    }
}

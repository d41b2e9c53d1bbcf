//! Sizes the box around a level, and decides where edges meet and cross its border.

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;

use crate::geometry::{Point, Size};
use crate::level::Builder;
use crate::loops;
use crate::ports::{BADGE_ROOM, SPACING, Side};
use crate::widths::PADDING;

/// Between the edges that run side by side below a header.
const TRACK: f64 = 10.0;
/// Keeps a bend or an arrowhead clear of a border.
const STUB: f64 = 12.0;

impl Builder<'_> {
    pub fn lay_out_node(&mut self, node: usize) {
        let (flow, header) = (self.brief.flow, self.brief.sizes.headers[node]);
        let mut size = flow.size(Size { width: self.widths.least[node], ..header });
        if self.plan.is_host(node) {
            let content = flow.size(self.fill(node, PADDING));
            self.shift(node, flow.point(Point::new(PADDING, header.height)));
            // Edges that come from the left pass below the header anyway.
            let detours =
                if flow.is_down() { self.lead_past_header(node) } else { Size::default() };
            let width =
                self.widths.least[node].max(content.width + 2.0 * PADDING).max(detours.width);
            let height = header.height + detours.height + content.height + PADDING;
            size = flow.size(Size { width, height });
        }
        size.height = size.height.max(self.room_for_loops(node).height);
        self.done.sizes[node] = size;
        self.end_at_bottom_border(node);
        self.place_ports(node);
    }

    pub fn room_for_loops(&self, node: usize) -> Size {
        loops::room(&self.plan.loops[node], self.brief.sizes, self.brief.flow)
    }

    /// Makes the legs that would cross the title come in to its right, and go back below it.
    /// Gives the width that this takes, and the height that it adds.
    fn lead_past_header(&mut self, host: usize) -> Size {
        let header = self.brief.sizes.headers[host];
        let mut legs: Vec<_> =
            self.plan.entering(host).map(|leg| (self.done.legs[leg].start().x, leg)).collect();
        legs.lean_sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut free = header.width + 4.0;
        let mut detours = Vec::new();
        // The legs of a trunk come in at one place.
        for together in legs.chunk_by(|a, b| a.0 == b.0) {
            if together[0].0 >= free {
                break;
            }
            detours.push((together, free));
            free += SPACING;
        }
        if detours.is_empty() {
            return Size::default();
        }
        let height = TRACK * detours.len() as f64 + STUB;
        self.shift(host, Point::new(0.0, height));
        for ((together, entry), track) in detours.into_iter().zip(0..) {
            let y = header.height + 2.0 + TRACK * f64::from(track);
            for &(x, leg) in together {
                self.done.legs[leg].points.splice(..0, [Point::new(entry, y), Point::new(x, y)]);
            }
        }
        Size { width: free, height }
    }

    /// Finishes the edges between a host and the nodes inside it.
    fn end_at_bottom_border(&mut self, host: usize) {
        let legs: Vec<_> = self.plan.ending_inside(host).collect();
        if !legs.is_empty() {
            self.done.sizes[host].height += STUB;
        }
        for leg in legs {
            let end = Point::new(self.done.legs[leg].end().x, self.done.sizes[host].height);
            self.done.legs[leg].points.push(end);
        }
    }

    /// Sets where the legs outside a node meet it, and widens it if they need the room.
    fn place_ports(&mut self, node: usize) {
        let (plan, ranks) = (self.plan, self.ranks);
        let mut top = Side::starting_at(self.widths.clearance[node]);
        let (arriving, joining) = self.one_for_each_joint(&plan.arriving[node], false);
        for leg in arriving {
            match plan.legs[leg].below {
                Some(inner) => {
                    self.arrives_at[leg] = self.done.legs[inner].start().x;
                    top.taken.push((self.arrives_at[leg], ranks.arriving[leg]));
                }
                None => top.wanted.push((ranks.arriving[leg], leg)),
            }
        }
        let mut bottom = Side::starting_at(0.0);
        for inner in plan.ending_inside(node) {
            bottom.taken.push((self.done.legs[inner].end().x, f64::INFINITY));
        }
        let (leaving, forking) = self.one_for_each_joint(&plan.leaving[node], true);
        for leg in leaving {
            match plan.legs[leg].above {
                Some(inner) => {
                    self.leaves_at[leg] = self.done.legs[inner].end().x;
                    bottom.taken.push((self.leaves_at[leg], ranks.leaving[leg]));
                }
                None => bottom.wanted.push((ranks.leaving[leg], leg)),
            }
        }
        let spare = if self.widths.clearance[node] > 0.0 { BADGE_ROOM - SPACING } else { 0.0 };
        let width = self.done.sizes[node].width.max(top.width() + spare).max(bottom.width());
        self.done.sizes[node].width = width;
        top.places(width - spare).into_iter().for_each(|(leg, x)| self.arrives_at[leg] = x);
        bottom.places(width).into_iter().for_each(|(leg, x)| self.leaves_at[leg] = x);
        joining.into_iter().for_each(|(leg, first)| self.arrives_at[leg] = self.arrives_at[first]);
        forking.into_iter().for_each(|(leg, first)| self.leaves_at[leg] = self.leaves_at[first]);
    }

    /// The legs that need a port at their upper or lower end, and the others, each with the leg
    /// whose port it shares.
    fn one_for_each_joint(
        &self,
        legs: &[usize],
        is_upper: bool,
    ) -> (Vec<usize>, Vec<(usize, usize)>) {
        let mut firsts = FxHashMap::default();
        let (mut own, mut sharing) = (Vec::new(), Vec::new());
        for &leg in legs {
            let joint = self.plan.legs[leg].joint(is_upper);
            match joint.map_or(leg, |joint| *firsts.entry(joint).or_insert(leg)) {
                first if first == leg => own.push(leg),
                first => sharing.push((leg, first)),
            }
        }
        (own, sharing)
    }
}

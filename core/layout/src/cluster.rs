//! Sizes the box around a level, and decides where edges meet and cross its border.

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;

use crate::geometry::{Point, Size};
use crate::level::LevelBuilder;
use crate::port_spacing::{BADGE_ROOM, SPACING, Side};
use crate::self_loops;
use crate::widths::PADDING;

/// Between the edges that run side by side below a header.
const TRACK: f64 = 10.0;
/// Keeps a bend or an arrowhead clear of a border.
const STUB: f64 = 12.0;

impl LevelBuilder<'_> {
    pub fn lay_out_node(&mut self, node: usize) {
        let (orientation, header) = (self.options.orientation, self.options.sizes.headers[node]);
        let mut size = orientation.size(Size { width: self.widths.least[node], ..header });
        if self.hierarchy.is_cluster(node) {
            let content = orientation.size(self.lay_out_level(node, PADDING));
            self.shift(node, orientation.point(Point::new(PADDING, header.height)));
            // Edges that come from the left pass below the header anyway.
            let detours = if orientation.is_down() {
                self.route_around_header(node)
            } else {
                Size::default()
            };
            let width =
                self.widths.least[node].max(content.width + 2.0 * PADDING).max(detours.width);
            let height = header.height + detours.height + content.height + PADDING;
            size = orientation.size(Size { width, height });
        }
        size.height = size.height.max(self.room_for_loops(node).height);
        self.result.sizes[node] = size;
        self.end_at_bottom_border(node);
        self.place_ports(node);
    }

    pub fn room_for_loops(&self, node: usize) -> Size {
        self_loops::room(&self.hierarchy.loops[node], self.options.sizes, self.options.orientation)
    }

    /// Makes the sections that would cross the title come in to its right, and go back below it.
    /// Gives the width that this takes, and the height that it adds.
    fn route_around_header(&mut self, cluster: usize) -> Size {
        let header = self.options.sizes.headers[cluster];
        let mut sections: Vec<_> = self
            .hierarchy
            .entering(cluster)
            .map(|section| (self.result.sections[section].start().x, section))
            .collect();
        sections.lean_sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut next_x = header.width + 4.0;
        let mut detours = Vec::new();
        // The sections of a trunk come in at one place.
        for together in sections.chunk_by(|a, b| a.0 == b.0) {
            if together[0].0 >= next_x {
                break;
            }
            detours.push((together, next_x));
            next_x += SPACING;
        }
        if detours.is_empty() {
            return Size::default();
        }
        let height = TRACK * detours.len() as f64 + STUB;
        self.shift(cluster, Point::new(0.0, height));
        for ((together, entry), track) in detours.into_iter().zip(0..) {
            let y = header.height + 2.0 + TRACK * f64::from(track);
            for &(x, section) in together {
                self.result.sections[section]
                    .points
                    .splice(..0, [Point::new(entry, y), Point::new(x, y)]);
            }
        }
        Size { width: next_x, height }
    }

    /// Finishes the edges between a cluster and the nodes inside it.
    fn end_at_bottom_border(&mut self, cluster: usize) {
        let sections: Vec<_> = self.hierarchy.ending_inside(cluster).collect();
        if !sections.is_empty() {
            self.result.sizes[cluster].height += STUB;
        }
        for section in sections {
            let end = Point::new(
                self.result.sections[section].end().x,
                self.result.sizes[cluster].height,
            );
            self.result.sections[section].points.push(end);
        }
    }

    /// Sets where the sections outside a node meet it, and widens it if they need the room.
    fn place_ports(&mut self, node: usize) {
        let (hierarchy, ranks) = (self.hierarchy, self.ranks);
        let mut top = Side::starting_at(self.widths.clearance[node]);
        let (incoming, joining) = self.group_by_port(&hierarchy.incoming[node], false);
        for section in incoming {
            match hierarchy.sections[section].below {
                Some(inner) => {
                    self.target_x[section] = self.result.sections[inner].start().x;
                    top.fixed.push((self.target_x[section], ranks.incoming[section]));
                }
                None => top.free.push((ranks.incoming[section], section)),
            }
        }
        let mut bottom = Side::starting_at(0.0);
        for inner in hierarchy.ending_inside(node) {
            bottom.fixed.push((self.result.sections[inner].end().x, f64::INFINITY));
        }
        let (outgoing, forking) = self.group_by_port(&hierarchy.outgoing[node], true);
        for section in outgoing {
            match hierarchy.sections[section].above {
                Some(inner) => {
                    self.source_x[section] = self.result.sections[inner].end().x;
                    bottom.fixed.push((self.source_x[section], ranks.outgoing[section]));
                }
                None => bottom.free.push((ranks.outgoing[section], section)),
            }
        }
        let spare = if self.widths.clearance[node] > 0.0 { BADGE_ROOM - SPACING } else { 0.0 };
        let width = self.result.sizes[node].width.max(top.width() + spare).max(bottom.width());
        self.result.sizes[node].width = width;
        top.places(width - spare).into_iter().for_each(|(section, x)| self.target_x[section] = x);
        bottom.places(width).into_iter().for_each(|(section, x)| self.source_x[section] = x);
        joining
            .into_iter()
            .for_each(|(section, first)| self.target_x[section] = self.target_x[first]);
        forking
            .into_iter()
            .for_each(|(section, first)| self.source_x[section] = self.source_x[first]);
    }

    /// The sections that need a port at their upper or lower end, and the others, each with the
    /// section whose port it shares.
    fn group_by_port(
        &self,
        sections: &[usize],
        is_upper: bool,
    ) -> (Vec<usize>, Vec<(usize, usize)>) {
        let mut firsts = FxHashMap::default();
        let (mut own, mut sharing) = (Vec::new(), Vec::new());
        for &section in sections {
            let shared_port = self.hierarchy.sections[section].shared_port(is_upper);
            match shared_port
                .map_or(section, |shared_port| *firsts.entry(shared_port).or_insert(section))
            {
                first if first == section => own.push(section),
                first => sharing.push((section, first)),
            }
        }
        (own, sharing)
    }
}

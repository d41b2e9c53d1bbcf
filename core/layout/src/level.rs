//! Lays out each level, innermost first, and packs its clusters.

use rustc_hash::FxHashMap;

use crate::flat::{Block, Drawing, Graph, Link, Port, Trace};
use crate::geometry::{Point, Rect, Size};
use crate::options::Brief;
use crate::order::Ranks;
use crate::pack::pack;
use crate::plan::{Cluster, Plan};
use crate::ports::{BADGE_ROOM, SPACING};
use crate::{flat_layout, widths};

const CANVAS_MARGIN: f64 = 24.0;
const CANVAS_GAP: f64 = 40.0;
const MAX_STRETCH: f64 = 120.0;
/// The share of its size that a row must shrink to, to be wrapped.
const WORTH_WRAPPING: f64 = 0.75;

/// Places that are each relative to the top left corner of their own level.
pub(crate) struct Levels {
    /// Of each node, and of the canvas.
    pub sizes: Vec<Size>,
    pub corners: Vec<Point>,
    pub legs: Vec<Trace>,
}

pub(crate) fn lay_out_levels(plan: &Plan, brief: Brief, ranks: &Ranks) -> Levels {
    let mut builder = Builder {
        plan,
        brief,
        ranks,
        widths: widths::Widths::of(plan, brief),
        leaves_at: vec![0.0; plan.legs.len()],
        arrives_at: vec![0.0; plan.legs.len()],
        done: Levels {
            sizes: vec![Size::default(); plan.canvas + 1],
            corners: vec![Point::default(); plan.canvas],
            legs: vec![Trace::default(); plan.legs.len()],
        },
    };
    plan.nodes.iter().rev().for_each(|&node| builder.lay_out_node(node));
    builder.lay_out_canvas();
    builder.done
}

pub(crate) struct Builder<'a> {
    pub plan: &'a Plan,
    pub brief: Brief<'a>,
    pub ranks: &'a Ranks,
    pub widths: widths::Widths,
    /// For each leg, how far from the left side of its boxes it meets them.
    pub leaves_at: Vec<f64>,
    pub arrives_at: Vec<f64>,
    pub done: Levels,
}

impl Builder<'_> {
    fn lay_out_canvas(&mut self) {
        let canvas = self.plan.canvas;
        let content = self.fill(canvas, CANVAS_GAP);
        self.shift(canvas, Point::new(CANVAS_MARGIN, CANVAS_MARGIN));
        let (width, height) = (content.width, content.height);
        self.done.sizes[canvas] =
            Size { width: width + 2.0 * CANVAS_MARGIN, height: height + 2.0 * CANVAS_MARGIN };
    }

    /// Draws the clusters of a level and puts them together at its origin.
    pub fn fill(&mut self, level: usize, gap: f64) -> Size {
        let (plan, flow) = (self.plan, self.brief.flow);
        let (open, closed): (Vec<_>, Vec<_>) = plan.clusters[level]
            .iter()
            .partition(|cluster| cluster.legs.iter().any(|&leg| plan.legs[leg].is_open()));
        let (open_cluster, row) = self.draw_open(level, &open, gap);
        let drawings: Vec<_> = closed.iter().map(|cluster| self.draw(level, cluster)).collect();

        // The others go on a side of the open ones that no leg needs.
        let is_entered = plan.entering(level).next().is_some();
        let is_left = plan.exiting(level).next().is_some();
        let is_beside = !flow.is_down() || (is_entered && is_left);
        let free_width = if is_beside && flow.is_down() { 0.0 } else { flow.size(row.size).width };
        let parts: Vec<_> = drawings.iter().map(|drawing| flow.size(drawing.size)).collect();
        let (corners, rest) = pack(&parts, gap, free_width, self.brief.aspect(plan, level));
        if level != plan.canvas && corners.iter().all(|corner| corner.x == 0.0) {
            closed.iter().for_each(|cluster| self.stretch(cluster, rest.width.max(free_width)));
        }

        let rest = flow.size(rest);
        let gap = if open.is_empty() || closed.is_empty() { 0.0 } else { gap };
        let (row_at, rest_at) = match (is_beside, is_left) {
            (true, _) => (Point::default(), Point::new(row.size.width + gap, 0.0)),
            (false, false) => (Point::default(), Point::new(0.0, row.size.height + gap)),
            (false, true) => (Point::new(0.0, rest.height + gap), Point::default()),
        };
        let whole = Rect::new(row_at, row.size).union(Rect::new(rest_at, rest));
        self.keep(&open_cluster, row, row_at);
        for ((cluster, drawing), corner) in closed.into_iter().zip(drawings).zip(corners) {
            self.keep(cluster, drawing, flow.point(corner).moved(rest_at));
        }
        whole.size()
    }

    /// Draws the clusters whose legs cross the border as one. They stand in a row, so that none is
    /// in another's way; if that is too long, it wraps and legs pass between them.
    fn draw_open(&self, level: usize, clusters: &[&Cluster], gap: f64) -> (Cluster, Drawing) {
        let (mut all, mut row) = (Cluster::default(), Drawing::default());
        for cluster in clusters {
            let mut drawing = self.draw(level, cluster);
            let x = if all.nodes.is_empty() { 0.0 } else { row.size.width + gap };
            drawing.shift(Point::new(x, 0.0));
            row.size.width = x + drawing.size.width;
            row.size.height = row.size.height.max(drawing.size.height);
            row.blocks.extend(drawing.blocks);
            row.links.extend(drawing.links);
            all.nodes.extend(&cluster.nodes);
            all.legs.extend(&cluster.legs);
        }
        let pane = self.brief.pane(self.plan, level);
        if clusters.len() > 1 && row.size.width > pane.legible.width {
            let wrapped = self.draw(level, &all);
            if pane.needed_for(wrapped.size) < WORTH_WRAPPING * pane.needed_for(row.size) {
                return (all, wrapped);
            }
        }
        (all, row)
    }

    /// Widens a plain box a little, to end flush with those above and below it.
    fn stretch(&mut self, cluster: &Cluster, width: f64) {
        let (node, flow) = (cluster.nodes[0], self.brief.flow);
        let is_plain = cluster.legs.is_empty() && !self.plan.has_fixed_ports(node);
        let size = flow.size(self.done.sizes[node]);
        if is_plain && width - size.width <= MAX_STRETCH {
            self.done.sizes[node] = flow.size(Size { width, ..size });
        }
    }

    fn draw(&self, level: usize, cluster: &Cluster) -> Drawing {
        let (plan, flow) = (self.plan, self.brief.flow);
        let block_of: FxHashMap<_, _> = cluster.nodes.iter().copied().zip(0..).collect();
        let blocks = cluster.nodes.iter().map(|&node| {
            let mut size = self.done.sizes[node];
            size.width += self.room_for_loops(node).width;
            Block { size, has_fixed_ports: plan.has_fixed_ports(node) }
        });
        // An end that slid along such a border might come to rest opposite another.
        let is_met_inside = cluster.nodes.iter().map(|&it| plan.ending_inside(it).next().is_some());
        let is_met_inside: Vec<_> = is_met_inside.collect();
        let corner = if flow.is_down() { BADGE_ROOM } else { SPACING };
        let range = |node: usize, from| (from + SPACING, self.done.sizes[node].width - corner);
        let links = cluster.legs.iter().map(|&index| {
            let leg = &plan.legs[index];
            let from = |node| Port {
                block: block_of[&node],
                x: self.leaves_at[index],
                slides: (leg.above.is_none() && !is_met_inside[block_of[&node]])
                    .then(|| range(node, 0.0)),
            };
            let to = |node| Port {
                block: block_of[&node],
                x: self.arrives_at[index],
                slides: leg.below.is_none().then(|| range(node, self.widths.clearance[node])),
            };

            Link {
                from: leg.from.map(from),
                to: leg.to.map(to),
                label: self.brief.label(leg),
                bundle: leg.bundle,
            }
        });
        let graph = Graph { blocks: blocks.collect(), links: links.collect() };
        flat_layout::draw(&graph, self.brief.pane(plan, level))
    }

    fn keep(&mut self, cluster: &Cluster, mut drawing: Drawing, at: Point) {
        drawing.shift(at);
        for (&node, corner) in cluster.nodes.iter().zip(drawing.blocks) {
            self.done.corners[node] = corner;
        }
        for (&leg, trace) in cluster.legs.iter().zip(drawing.links) {
            self.done.legs[leg] = trace;
        }
    }

    pub fn shift(&mut self, level: usize, by: Point) {
        for cluster in &self.plan.clusters[level] {
            for &node in &cluster.nodes {
                self.done.corners[node] = self.done.corners[node].moved(by);
            }
            cluster.legs.iter().for_each(|&leg| self.done.legs[leg].shift(by));
        }
    }
}

//! Lays out each level, innermost first, and packs its clusters.

use rustc_hash::FxHashMap;

use super::Sizes;
use super::budget::Budget;
use super::flat::{Block, Drawing, Graph, Link, Port, Trace};
use super::order::Ranks;
use super::pack::pack;
use super::plan::{Cluster, Plan};
use super::{loops, widths};
use crate::diagram::geometry::{Point, Size};

const CANVAS_MARGIN: f64 = 24.0;
const CANVAS_GAP: f64 = 32.0;
const MAX_STRETCH: f64 = 120.0;

/// Places that are each relative to the top left corner of their own level.
pub(super) struct Levels {
    /// Of each node, and of the canvas.
    pub sizes: Vec<Size>,
    pub corners: Vec<Point>,
    pub legs: Vec<Trace>,
}

pub(super) fn lay_out_levels(plan: &Plan, sizes: &Sizes, ranks: &Ranks, budget: Budget) -> Levels {
    let mut builder = Builder {
        plan,
        text: sizes,
        ranks,
        widths: widths::Widths::of(plan, sizes),
        budget,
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

pub(super) struct Builder<'a> {
    pub plan: &'a Plan,
    pub text: &'a Sizes,
    pub ranks: &'a Ranks,
    pub widths: widths::Widths,
    budget: Budget,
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
        let plan = self.plan;
        let clusters = plan.clusters[level].iter();
        let (mut open, closed): (Vec<_>, Vec<_>) = clusters
            .map(|cluster| (cluster, self.draw(cluster)))
            .partition(|(cluster, _)| cluster.legs.iter().any(|&leg| plan.legs[leg].is_open()));

        // Clusters whose legs cross the border stand in a row, so that none is in another's way.
        let mut row = Size::default();
        for (_, drawing) in &mut open {
            let x = if row.width > 0.0 { row.width + gap } else { 0.0 };
            drawing.shift(Point::new(x, 0.0));
            row =
                Size { width: x + drawing.size.width, height: row.height.max(drawing.size.height) };
        }
        let is_entered = self.plan.entering(level).next().is_some();
        let is_left = self.plan.exiting(level).next().is_some();
        let parts: Vec<_> = closed.iter().map(|(_, drawing)| drawing.size).collect();
        let (corners, rest) =
            pack(&parts, gap, if is_entered && is_left { 0.0 } else { row.width });

        // The others go on a side of the row that no leg needs.
        let gap = if open.is_empty() || closed.is_empty() { 0.0 } else { gap };
        let (row_top, rest_at) = match (is_entered, is_left) {
            (true, true) => (0.0, Point::new(row.width + gap, 0.0)),
            (_, false) => (0.0, Point::new(0.0, row.height + gap)),
            (false, true) => (rest.height + gap, Point::default()),
        };
        if level != plan.canvas && corners.iter().all(|corner| corner.x == 0.0) {
            let column = if rest_at.x > 0.0 { rest.width } else { rest.width.max(row.width) };
            closed.iter().for_each(|(cluster, _)| self.stretch(cluster, column));
        }
        for (cluster, drawing) in open {
            self.keep(cluster, drawing, Point::new(0.0, row_top));
        }
        for ((cluster, drawing), corner) in closed.into_iter().zip(corners) {
            self.keep(cluster, drawing, corner.moved(rest_at));
        }
        Size {
            width: row.width.max(rest_at.x + rest.width),
            height: (row_top + row.height).max(rest_at.y + rest.height),
        }
    }

    /// Widens a plain box a little, to end flush with those above and below it.
    fn stretch(&mut self, cluster: &Cluster, width: f64) {
        let node = cluster.nodes[0];
        let is_plain = cluster.legs.is_empty() && !self.plan.has_fixed_ports(node);
        if is_plain && width - self.done.sizes[node].width <= MAX_STRETCH {
            self.done.sizes[node].width = width;
        }
    }

    fn draw(&mut self, cluster: &Cluster) -> Drawing {
        let plan = self.plan;
        let block_of: FxHashMap<_, _> = cluster.nodes.iter().copied().zip(0..).collect();
        let blocks = cluster.nodes.iter().map(|&node| {
            let (size, margin) = (self.done.sizes[node], loops::room(plan, self.text, node).width);
            let size = Size { width: size.width + margin, ..size };
            Block { size, margin, has_fixed_ports: plan.has_fixed_ports(node) }
        });
        // An end that slid along such a border might come to rest opposite another.
        let is_met_inside = cluster.nodes.iter().map(|&it| plan.ending_inside(it).next().is_some());
        let is_met_inside: Vec<_> = is_met_inside.collect();
        let links = cluster.legs.iter().map(|&index| {
            let leg = &plan.legs[index];
            let from = |node| Port {
                block: block_of[&node],
                x: self.leaves_at[index],
                slides_from: (plan.leg_above(index).is_none() && !is_met_inside[block_of[&node]])
                    .then_some(0.0),
            };
            let to = |node| Port {
                block: block_of[&node],
                x: self.arrives_at[index],
                slides_from: plan.leg_below(index).is_none().then_some(self.widths.clearance[node]),
            };
            Link {
                from: leg.from.map(from),
                to: leg.to.map(to),
                label: self.text.label(leg.edge).filter(|_| leg.has_label),
            }
        });
        Graph { blocks: blocks.collect(), links: links.collect() }.draw(&mut self.budget)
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

//! A graph with no nesting and no cycle, and its drawing.

use rustc_hash::FxHashSet;
use toscope_base::sort::LeanSort;

use crate::bundles::Bundle;
use crate::geometry::{Point, Rect, Size};

#[derive(Debug, Default)]
pub(crate) struct Graph {
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
}

#[derive(Debug)]
pub(crate) struct Block {
    pub size: Size,
    /// Whether links must meet it exactly where they say.
    pub has_fixed_ports: bool,
}

/// Runs from the bottom of one block to the top of another. An end that is `None` is open: the
/// link comes from above the whole drawing, or goes on below it.
#[derive(Debug)]
pub(crate) struct Link {
    pub from: Option<Port>,
    pub to: Option<Port>,
    pub label: Option<Size>,
    /// The links of a bundle have the same end at their hub, even if that is open, and may run together from there.
    pub bundle: Option<Bundle>,
}

/// How the open ends of links lie along the top and the bottom of the drawing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OpenEnds {
    /// Wherever their routes are straightest.
    Free,
    /// From left to right in the order of the links.
    InOrder,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Port {
    pub block: usize,
    /// From the block's left side.
    pub x: f64,
    /// The least and the most `x` that it may move to. `None` where the edge goes on inside.
    pub slides: Option<(f64, f64)>,
}

#[derive(Debug, Default)]
pub(crate) struct Drawing {
    pub size: Size,
    /// The top left corner of each block.
    pub blocks: Vec<Point>,
    pub links: Vec<Trace>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// Never empty. At an open end, the way straight up or down from the last point is free.
    pub points: Vec<Point>,
    /// The top left corner of the label.
    pub label: Option<Point>,
}

impl Link {
    pub fn is_open(&self) -> bool {
        self.from.is_none() || self.to.is_none()
    }

    /// Its bundle, if the hub of that is outside the drawing.
    pub fn open_trunk(&self) -> Option<usize> {
        let hub = |bundle: &Bundle| if bundle.hub_is_above { self.from } else { self.to };
        self.bundle.filter(|bundle| hub(bundle).is_none()).map(|bundle| bundle.id)
    }
}

impl Graph {
    pub fn has_trunks(&self) -> bool {
        let mut seen = FxHashSet::default();
        self.links.iter().filter_map(|link| link.bundle).any(|bundle| !seen.insert(bundle.id))
    }

    /// The upper and the lower block of each link that has both.
    pub fn joined(&self) -> impl Iterator<Item = (usize, usize)> {
        self.links.iter().filter_map(|link| Some((link.from?.block, link.to?.block)))
    }

    /// The blocks in an order that keeps neighbours together: depth first, dead ends before the rest.
    pub fn walk(&self) -> Vec<usize> {
        let mut neighbours = vec![Vec::new(); self.blocks.len()];
        for (from, to) in self.joined() {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        for list in &mut neighbours {
            list.lean_sort();
            list.dedup();
        }
        let mut is_seen = vec![false; self.blocks.len()];
        let mut order = Vec::with_capacity(self.blocks.len());
        let mut pending: Vec<_> = (0..self.blocks.len()).rev().collect();
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut is_seen[block], true) {
                continue;
            }
            order.push(block);
            for is_dead_end in [false, true] {
                let next = neighbours[block].iter().rev();
                pending.extend(next.filter(|&&it| (neighbours[it].len() == 1) == is_dead_end));
            }
        }
        order
    }

    /// The boxes of the blocks and the labels.
    pub fn solids(&self, drawing: &Drawing) -> impl Iterator<Item = Rect> {
        let blocks = drawing.blocks.iter().zip(&self.blocks);
        let blocks = blocks.map(|(&corner, block)| Rect::new(corner, block.size));
        let labels = drawing.links.iter().zip(&self.links);
        let labels = labels.filter_map(|(trace, link)| Some(Rect::new(trace.label?, link.label?)));
        blocks.chain(labels)
    }
}

impl Drawing {
    pub fn shift(&mut self, by: Point) {
        self.blocks.iter_mut().for_each(|corner| *corner = corner.moved(by));
        self.links.iter_mut().for_each(|trace| trace.shift(by));
    }
}

impl Trace {
    pub fn start(&self) -> Point {
        self.points.first().copied().unwrap_or_default()
    }

    pub fn end(&self) -> Point {
        self.points.last().copied().unwrap_or_default()
    }

    pub fn shift(&mut self, by: Point) {
        self.points.iter_mut().chain(&mut self.label).for_each(|point| *point = point.moved(by));
    }
}

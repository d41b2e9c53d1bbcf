//! A graph with no nesting and no cycle, its drawing, and the choice of a method for it.

use petgraph::algo::toposort;
use petgraph::graph::{DiGraph, NodeIndex};

use super::budget::Budget;
use super::straighten::straighten;
use super::{elk, rows};
use crate::diagram::geometry::{Point, Rect, Size};

#[derive(Debug, Default)]
pub(super) struct Graph {
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
}

#[derive(Debug)]
pub(super) struct Block {
    pub size: Size,
    /// The part of its width, on the right, that links may not meet.
    pub margin: f64,
    /// Whether links must meet it exactly where they say.
    pub has_fixed_ports: bool,
}

/// Runs from the bottom of one block to the top of another. An end that is `None` is open: the
/// link comes from above the whole drawing, or goes on below it.
#[derive(Debug)]
pub(super) struct Link {
    pub from: Option<Port>,
    pub to: Option<Port>,
    pub label: Option<Size>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Port {
    pub block: usize,
    /// From the block's left side.
    pub x: f64,
    /// The least `x` that it may move to. `None` where the edge goes on inside the block.
    pub slides_from: Option<f64>,
}

#[derive(Debug, Default)]
pub(super) struct Drawing {
    pub size: Size,
    /// The top left corner of each block.
    pub blocks: Vec<Point>,
    pub links: Vec<Trace>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trace {
    /// Never empty. At an open end, the way straight up or down from the last point is free.
    pub points: Vec<Point>,
    /// The top left corner of the label.
    pub label: Option<Point>,
}

impl Graph {
    pub fn draw(&self, budget: &mut Budget) -> Drawing {
        let mut layered = || {
            let drawing = budget.admits(self).then(|| elk::draw(self, elk::OpenEnds::Free));
            let mut drawing = drawing.flatten()?;
            straighten(self, &mut drawing);
            Some(drawing)
        };
        let drawing = self.draw_lone_block().or_else(&mut layered);
        let mut drawing = drawing.unwrap_or_else(|| rows::draw(self));
        self.crop(&mut drawing);
        drawing
    }

    /// The layer of each block, such that every link goes down and few go far.
    pub fn layers(&self) -> Vec<usize> {
        let mut graph = DiGraph::<(), ()>::new();
        self.blocks.iter().for_each(|_| _ = graph.add_node(()));
        for (from, to) in self.links.iter().filter_map(|link| link.from.zip(link.to)) {
            graph.add_edge(NodeIndex::new(from.block), NodeIndex::new(to.block), ());
        }
        let downward = toposort(&graph, None).unwrap_or_default();
        let mut layers = vec![0; self.blocks.len()];
        for &block in &downward {
            for below in graph.neighbors(block) {
                layers[below.index()] = layers[below.index()].max(layers[block.index()] + 1);
            }
        }
        for &block in downward.iter().rev() {
            let above = graph.neighbors_directed(block, petgraph::Incoming).count();
            let nearest = graph.neighbors(block).map(|below| layers[below.index()]).min();
            if let Some(nearest) = nearest.filter(|_| graph.neighbors(block).count() >= above) {
                layers[block.index()] = nearest - 1;
            }
        }
        layers
    }

    /// One block with unlabelled, open links needs no layout.
    fn draw_lone_block(&self) -> Option<Drawing> {
        let [block] = &self.blocks[..] else { return None };
        let straight = |link: &Link| {
            let point = match (link.from, link.to, link.label) {
                (Some(from), None, None) => Point::new(from.x, block.size.height),
                (None, Some(to), None) => Point::new(to.x, 0.0),
                _ => return None,
            };
            Some(Trace { points: vec![point], label: None })
        };
        let links = self.links.iter().map(straight).collect::<Option<_>>()?;
        Some(Drawing { size: block.size, blocks: vec![Point::default()], links })
    }

    /// The boxes of the blocks and the labels.
    pub fn solids(&self, drawing: &Drawing) -> impl Iterator<Item = Rect> {
        let blocks = drawing.blocks.iter().zip(&self.blocks);
        let blocks = blocks.map(|(&corner, block)| Rect::new(corner, block.size));
        let labels = drawing.links.iter().zip(&self.links);
        let labels = labels.filter_map(|(trace, link)| Some(Rect::new(trace.label?, link.label?)));
        blocks.chain(labels)
    }

    /// Moves the drawing to the origin, and sets its size.
    fn crop(&self, drawing: &mut Drawing) {
        let points = drawing.links.iter().flat_map(|trace| &trace.points).copied().map(Rect::at);
        let bounds = self.solids(drawing).chain(points).reduce(Rect::union).unwrap_or_default();
        drawing.size = bounds.size();
        drawing.shift(Point::new(-bounds.x, -bounds.y));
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

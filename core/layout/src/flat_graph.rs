//! A graph with no nesting and no cycle, and its drawing.

use rustc_hash::FxHashSet;
use toscope_base::sort::LeanSort;

use crate::bundles::Bundle;
use crate::geometry::{Point, Rect, Size};

#[derive(Debug, Default)]
pub(crate) struct FlatGraph {
    pub nodes: Vec<FlatNode>,
    pub edges: Vec<FlatEdge>,
}

#[derive(Debug)]
pub(crate) struct FlatNode {
    pub size: Size,
    /// Whether edges must meet it exactly where they say.
    pub has_fixed_ports: bool,
}

/// Runs from the bottom of one node to the top of another. An end that is `None` is open: the
/// edge comes from above the whole drawing, or goes on below it.
#[derive(Debug)]
pub(crate) struct FlatEdge {
    pub from: Option<Port>,
    pub to: Option<Port>,
    pub label: Option<Size>,
    /// The edges of a bundle have the same end at their hub, even if that is open, and may run
    /// together from there.
    pub bundle: Option<Bundle>,
}

/// How the open ends of edges lie along the top and the bottom of the drawing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OpenEnds {
    /// Wherever their routes are straightest.
    Free,
    /// From left to right in the order of the edges.
    InOrder,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Port {
    pub node: usize,
    /// From the node's left side.
    pub x: f64,
    /// The least and the most `x` that it may move to. `None` where the edge goes on inside.
    pub x_range: Option<(f64, f64)>,
}

#[derive(Debug, Default)]
pub(crate) struct Drawing {
    pub size: Size,
    /// The top left corner of each node.
    pub nodes: Vec<Point>,
    pub edges: Vec<EdgeRoute>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct EdgeRoute {
    /// Never empty. At an open end, the way straight up or down from the last point is free.
    pub points: Vec<Point>,
    /// The top left corner of the label.
    pub label: Option<Point>,
}

impl FlatEdge {
    pub fn is_open(&self) -> bool {
        self.from.is_none() || self.to.is_none()
    }

    /// Its bundle, if the hub of that is outside the drawing.
    pub fn open_trunk(&self) -> Option<usize> {
        let hub = |bundle: &Bundle| if bundle.hub_is_above { self.from } else { self.to };
        self.bundle.filter(|bundle| hub(bundle).is_none()).map(|bundle| bundle.id)
    }
}

impl FlatGraph {
    pub fn has_trunks(&self) -> bool {
        let mut seen = FxHashSet::default();
        self.edges.iter().filter_map(|edge| edge.bundle).any(|bundle| !seen.insert(bundle.id))
    }

    /// The upper and the lower node of each edge that has both.
    pub fn inner_edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.edges.iter().filter_map(|edge| Some((edge.from?.node, edge.to?.node)))
    }

    /// The nodes in an order that keeps neighbours together: depth first, dead ends before the
    /// rest.
    pub fn depth_first_order(&self) -> Vec<usize> {
        let mut neighbours = vec![Vec::new(); self.nodes.len()];
        for (from, to) in self.inner_edges() {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        for list in &mut neighbours {
            list.lean_sort();
            list.dedup();
        }
        let mut is_seen = vec![false; self.nodes.len()];
        let mut order = Vec::with_capacity(self.nodes.len());
        let mut pending: Vec<_> = (0..self.nodes.len()).rev().collect();
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut is_seen[node], true) {
                continue;
            }
            order.push(node);
            for is_dead_end in [false, true] {
                let next = neighbours[node].iter().rev();
                pending.extend(next.filter(|&&it| (neighbours[it].len() == 1) == is_dead_end));
            }
        }
        order
    }

    /// The boxes of the nodes and the labels.
    pub fn boxes(&self, drawing: &Drawing) -> impl Iterator<Item = Rect> {
        let nodes = drawing.nodes.iter().zip(&self.nodes);
        let nodes = nodes.map(|(&corner, node)| Rect::new(corner, node.size));
        let labels = drawing.edges.iter().zip(&self.edges);
        let labels = labels.filter_map(|(route, edge)| Some(Rect::new(route.label?, edge.label?)));
        nodes.chain(labels)
    }
}

impl Drawing {
    pub fn shift(&mut self, by: Point) {
        self.nodes.iter_mut().for_each(|corner| *corner = corner.moved(by));
        self.edges.iter_mut().for_each(|route| route.shift(by));
    }
}

impl EdgeRoute {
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

//! Cuts a nested diagram into flat, connected graphs without cycles.

use std::ops::Range;

use petgraph::algo::greedy_feedback_arc_set;
use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;
use petgraph::visit::EdgeRef;

use super::LayoutError;
use crate::diagram::model::Diagram;

/// Nodes that are hosted deeper than this are drawn side by side at this depth. It bounds the legs
/// of an edge, and nobody could read more.
pub(super) const MAX_DEPTH: usize = 32;

/// A level is the inside of a node, and has that node's index. The canvas is one more level.
pub(super) struct Plan {
    pub canvas: usize,
    /// The level that each node is in.
    pub level_of: Vec<usize>,
    /// The nodes, each host just before its guests.
    pub nodes: Vec<usize>,
    /// The connected parts of each level.
    pub clusters: Vec<Vec<Cluster>>,
    pub legs: Vec<Leg>,
    pub edges: Vec<Course>,
    /// For each node, the legs that come to its top, and those that leave its bottom.
    pub arriving: Vec<Vec<usize>>,
    pub leaving: Vec<Vec<usize>>,
    /// For each node, its edges to itself. They have no legs.
    pub loops: Vec<Vec<usize>>,
}

#[derive(Clone, Default)]
pub(super) struct Cluster {
    pub nodes: Vec<usize>,
    pub legs: Vec<usize>,
}

/// The part of an edge that lies in one level. It runs downward.
pub(super) struct Leg {
    pub edge: usize,
    pub level: usize,
    /// `None` is the top border of the level.
    pub from: Option<usize>,
    /// `None` is the bottom border of the level.
    pub to: Option<usize>,
    /// True of an edge's outermost leg.
    pub has_label: bool,
}

impl Leg {
    /// Whether it meets the border of its level.
    pub fn is_open(&self) -> bool {
        self.from.is_none() || self.to.is_none()
    }
}

/// The way of one edge.
pub(super) struct Course {
    /// From top to bottom.
    pub legs: Range<usize>,
    /// Whether its source is its lower end.
    pub points_up: bool,
}

impl Plan {
    pub fn of(diagram: &Diagram) -> Result<Self, LayoutError> {
        let count = diagram.nodes.len();
        let hosts = diagram.nodes.iter().filter_map(|node| node.host);
        let ends = diagram.edges.iter().flat_map(|edge| [edge.source, edge.target]);
        if hosts.chain(ends).any(|node| node >= count) {
            return Err(LayoutError::MissingNode);
        }
        let mut plan = Plan {
            canvas: count,
            level_of: diagram.nodes.iter().map(|node| node.host.unwrap_or(count)).collect(),
            nodes: Vec::with_capacity(count),
            clusters: vec![Vec::new(); count + 1],
            legs: Vec::new(),
            edges: Vec::with_capacity(diagram.edges.len()),
            arriving: vec![Vec::new(); count],
            leaving: vec![Vec::new(); count],
            loops: vec![Vec::new(); count],
        };
        plan.nest()?;
        let turned = plan.edges_against_the_flow(diagram);
        for (edge, turned) in diagram.edges.iter().zip(turned) {
            plan.add_edge(edge.source, edge.target, turned);
        }
        plan.find_clusters();
        Ok(plan)
    }

    pub fn is_host(&self, node: usize) -> bool {
        !self.clusters[node].is_empty()
    }

    /// The leg of the same edge that comes before this one.
    pub fn leg_above(&self, leg: usize) -> Option<usize> {
        (leg > self.edges[self.legs[leg].edge].legs.start).then(|| leg - 1)
    }

    pub fn leg_below(&self, leg: usize) -> Option<usize> {
        (leg + 1 < self.edges[self.legs[leg].edge].legs.end).then_some(leg + 1)
    }

    /// The legs in a level that come from its top border.
    pub fn entering(&self, level: usize) -> impl Iterator<Item = usize> {
        self.legs_in(level).filter(|&leg| self.legs[leg].from.is_none())
    }

    /// The legs in a level that go to its bottom border.
    pub fn exiting(&self, level: usize) -> impl Iterator<Item = usize> {
        self.legs_in(level).filter(|&leg| self.legs[leg].to.is_none())
    }

    /// The last legs of the edges between a host and the nodes inside it.
    pub fn ending_inside(&self, host: usize) -> impl Iterator<Item = usize> {
        self.exiting(host).filter(|&leg| self.leg_below(leg).is_none())
    }

    /// Whether more than its own level has a say in where edges meet a node.
    pub fn has_fixed_ports(&self, node: usize) -> bool {
        let mut legs = self.arriving[node].iter().chain(&self.leaving[node]);
        self.is_host(node)
            || !self.loops[node].is_empty()
            || legs.any(|&leg| self.legs[leg].is_open())
    }

    fn legs_in(&self, level: usize) -> impl Iterator<Item = usize> {
        self.clusters[level].iter().flat_map(|cluster| &cluster.legs).copied()
    }

    fn nest(&mut self) -> Result<(), LayoutError> {
        let mut guests = vec![Vec::new(); self.canvas + 1];
        for (node, &level) in self.level_of.iter().enumerate().rev() {
            guests[level].push(node);
        }
        let mut pending: Vec<_> = guests[self.canvas].iter().map(|&node| (node, 0)).collect();
        while let Some((node, depth)) = pending.pop() {
            self.nodes.push(node);
            for &guest in &guests[node] {
                if depth >= MAX_DEPTH {
                    self.level_of[guest] = self.level_of[node];
                }
                pending.push((guest, depth + 1));
            }
        }
        if self.nodes.len() == self.canvas { Ok(()) } else { Err(LayoutError::HostingCycle) }
    }

    /// Each of two nodes with those of its hosts that do not also hold the other, innermost first.
    /// The list of a node that holds the other is empty.
    fn apart(&self, a: usize, b: usize) -> (Vec<usize>, Vec<usize>) {
        let outward = |node: usize| -> Vec<_> {
            let host = |&node: &usize| Some(self.level_of[node]).filter(|&it| it != self.canvas);
            std::iter::successors(Some(node), host).collect()
        };
        let (mut a, mut b) = (outward(a), outward(b));
        while !a.is_empty() && a.last() == b.last() {
            a.pop();
            b.pop();
        }
        (a, b)
    }

    /// Picks a few edges to point up, so that the rest form no cycle in any level.
    fn edges_against_the_flow(&self, diagram: &Diagram) -> Vec<bool> {
        let between_siblings = diagram.edges.iter().enumerate().filter_map(|(index, edge)| {
            let (from, to) = self.apart(edge.source, edge.target);
            Some((*from.last()? as u32, *to.last()? as u32, index))
        });
        let graph = DiGraph::<(), usize>::from_edges(between_siblings);
        let mut turned = vec![false; diagram.edges.len()];
        for edge in greedy_feedback_arc_set(&graph) {
            turned[*EdgeRef::weight(&edge)] = true;
        }
        turned
    }

    fn add_edge(&mut self, source: usize, target: usize, turned: bool) {
        let (edge, first) = (self.edges.len(), self.legs.len());
        let (from, to) = self.apart(source, target);
        // An edge between a host and a node inside it meets the host's bottom border.
        let points_up = turned || from.is_empty();
        let (upper, lower) = if points_up { (to, from) } else { (from, to) };
        if let Some((&top, inner)) = upper.split_last() {
            inner.iter().for_each(|&node| self.add_leg(node, Some(node), None, false));
            self.add_leg(top, Some(top), lower.last().copied(), true);
            let inner = lower.iter().rev().skip(1);
            inner.for_each(|&node| self.add_leg(node, None, Some(node), false));
        } else {
            self.loops[source].push(edge);
        }
        self.edges.push(Course { legs: first..self.legs.len(), points_up });
    }

    fn add_leg(&mut self, beside: usize, from: Option<usize>, to: Option<usize>, has_label: bool) {
        if let Some(from) = from {
            self.leaving[from].push(self.legs.len());
        }
        if let Some(to) = to {
            self.arriving[to].push(self.legs.len());
        }
        let (edge, level) = (self.edges.len(), self.level_of[beside]);
        self.legs.push(Leg { edge, level, from, to, has_label });
    }

    fn find_clusters(&mut self) {
        let mut sets = UnionFind::new(self.canvas);
        for (from, to) in self.legs.iter().filter_map(|leg| leg.from.zip(leg.to)) {
            sets.union(from, to);
        }
        let mut cluster_of_set = vec![None; self.canvas];
        for node in 0..self.canvas {
            let clusters = &mut self.clusters[self.level_of[node]];
            let index = *cluster_of_set[sets.find_mut(node)].get_or_insert_with(|| {
                clusters.push(Cluster::default());
                clusters.len() - 1
            });
            let entering = self.arriving[node].iter().filter(|&&leg| self.legs[leg].from.is_none());
            clusters[index].nodes.push(node);
            clusters[index].legs.extend(entering.chain(&self.leaving[node]));
        }
    }
}

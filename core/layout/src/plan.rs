//! Cuts a nested diagram into flat, connected graphs without cycles.

mod cut;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::bundles::Bundle;
use crate::error::LayoutError;
use crate::input::CompoundGraph;

/// Nodes that are hosted deeper than this are drawn side by side at this depth. It bounds the legs
/// of an edge, and nobody could read more.
pub(crate) const MAX_DEPTH: usize = 32;

/// A level is the inside of a node, and has that node's index. The canvas is one more level.
pub(crate) struct Plan {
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
pub(crate) struct Cluster {
    pub nodes: Vec<usize>,
    pub legs: Vec<usize>,
}

/// The part of an edge that lies in one level. It runs downward.
pub(crate) struct Leg {
    pub edge: usize,
    pub level: usize,
    /// `None` is the top border of the level.
    pub from: Option<usize>,
    /// `None` is the bottom border of the level.
    pub to: Option<usize>,
    /// True of the outermost leg that an edge does not share.
    pub has_label: bool,
    /// Set from the hub to the leg with the label. Edges share all of those legs but that one.
    pub bundle: Option<Bundle>,
    /// The legs before and after it; where edges share it, those of one of them.
    pub above: Option<usize>,
    pub below: Option<usize>,
}

impl Leg {
    /// Whether it meets the border of its level.
    pub fn is_open(&self) -> bool {
        self.from.is_none() || self.to.is_none()
    }

    /// The bundle with which it shares its upper end, or else its lower end.
    pub fn joint(&self, is_upper: bool) -> Option<usize> {
        self.bundle.filter(|bundle| bundle.hub_is_above == is_upper).map(|bundle| bundle.id)
    }
}

/// The way of one edge.
pub(crate) struct Course {
    /// From top to bottom.
    pub legs: Vec<usize>,
    /// Whether its source is its lower end.
    pub points_up: bool,
}

impl Plan {
    pub fn of(input: &CompoundGraph) -> Result<Self, LayoutError> {
        let count = input.hosts.len();
        let hosts = input.hosts.iter().flatten().copied();
        let ends = input.edges.iter().flat_map(|edge| [edge.0, edge.1]);
        if hosts.chain(ends).any(|node| node >= count) {
            return Err(LayoutError::MissingNode);
        }
        let mut plan = Plan {
            canvas: count,
            level_of: input.hosts.iter().map(|host| host.unwrap_or(count)).collect(),
            nodes: Vec::with_capacity(count),
            clusters: vec![Vec::new(); count + 1],
            legs: Vec::new(),
            edges: Vec::with_capacity(input.edges.len()),
            arriving: vec![Vec::new(); count],
            leaving: vec![Vec::new(); count],
            loops: vec![Vec::new(); count],
        };
        plan.nest()?;
        plan.add_edges(input);
        plan.find_clusters();
        Ok(plan)
    }

    pub fn is_host(&self, node: usize) -> bool {
        !self.clusters[node].is_empty()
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
        self.exiting(host).filter(|&leg| self.legs[leg].below.is_none())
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

    fn find_clusters(&mut self) {
        let mut sets = UnionFind::new(self.canvas);
        for (from, to) in self.legs.iter().filter_map(|leg| leg.from.zip(leg.to)) {
            sets.union(from, to);
        }
        // The branches of a trunk that comes from outside are drawn together.
        let mut trunks = FxHashMap::default();
        for leg in &self.legs {
            if let Some((bundle, node)) = leg.bundle.zip(leg.from.xor(leg.to)) {
                sets.union(node, *trunks.entry((bundle.id, leg.level)).or_insert(node));
            }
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

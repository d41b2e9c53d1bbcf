//! Splits a compound graph into flat, connected graphs without cycles.

mod split_edges;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::bundles::Bundle;
use crate::error::LayoutError;
use crate::input::CompoundGraph;

/// Nodes that are nested deeper than this are drawn side by side at this depth. It bounds the
/// sections of an edge, and nobody could read more.
pub(crate) const MAX_DEPTH: usize = 32;

/// A level is the inside of a node, and has that node's index. The canvas is one more level.
pub(crate) struct Hierarchy {
    pub canvas: usize,
    /// The level that each node is in.
    pub level_of: Vec<usize>,
    /// The nodes, each cluster just before its children.
    pub nodes: Vec<usize>,
    /// The connected components of each level.
    pub components: Vec<Vec<Component>>,
    pub sections: Vec<Section>,
    pub edges: Vec<SplitEdge>,
    /// For each node, the sections that come to its top, and those that leave its bottom.
    pub incoming: Vec<Vec<usize>>,
    pub outgoing: Vec<Vec<usize>>,
    /// For each node, its edges to itself. They have no sections.
    pub loops: Vec<Vec<usize>>,
}

#[derive(Clone, Default)]
pub(crate) struct Component {
    pub nodes: Vec<usize>,
    pub sections: Vec<usize>,
}

/// The part of an edge that lies in one level. It runs downward.
pub(crate) struct Section {
    pub edge: usize,
    pub level: usize,
    /// `None` is the top border of the level.
    pub from: Option<usize>,
    /// `None` is the bottom border of the level.
    pub to: Option<usize>,
    /// True of the outermost section that an edge does not share.
    pub has_label: bool,
    /// Set from the hub to the section with the label. Edges share all of those sections but that
    /// one.
    pub bundle: Option<Bundle>,
    /// The sections before and after it; where edges share it, those of one of them.
    pub above: Option<usize>,
    pub below: Option<usize>,
}

impl Section {
    /// Whether it meets the border of its level.
    pub fn is_open(&self) -> bool {
        self.from.is_none() || self.to.is_none()
    }

    /// The bundle with which it shares its upper end, or else its lower end.
    pub fn shared_port(&self, is_upper: bool) -> Option<usize> {
        self.bundle.filter(|bundle| bundle.hub_is_above == is_upper).map(|bundle| bundle.id)
    }
}

/// The sections of one edge.
pub(crate) struct SplitEdge {
    /// From top to bottom.
    pub sections: Vec<usize>,
    /// Whether its source is its lower end.
    pub is_reversed: bool,
}

impl Hierarchy {
    pub fn of(input: &CompoundGraph) -> Result<Self, LayoutError> {
        let mut hierarchy = Self::without_edges(input)?;
        hierarchy.add_edges(input);
        hierarchy.find_components();
        Ok(hierarchy)
    }

    /// Has only the levels and the order of the nodes.
    pub fn without_edges(input: &CompoundGraph) -> Result<Self, LayoutError> {
        let count = input.parents.len();
        let parents = input.parents.iter().flatten().copied();
        let ends = input.edges.iter().flat_map(|edge| [edge.0, edge.1]);
        if parents.chain(ends).any(|node| node >= count) {
            return Err(LayoutError::MissingNode);
        }
        let mut hierarchy = Hierarchy {
            canvas: count,
            level_of: input.parents.iter().map(|parent| parent.unwrap_or(count)).collect(),
            nodes: Vec::with_capacity(count),
            components: vec![Vec::new(); count + 1],
            sections: Vec::new(),
            edges: Vec::with_capacity(input.edges.len()),
            incoming: vec![Vec::new(); count],
            outgoing: vec![Vec::new(); count],
            loops: vec![Vec::new(); count],
        };
        hierarchy.nest()?;
        Ok(hierarchy)
    }

    pub fn is_cluster(&self, node: usize) -> bool {
        !self.components[node].is_empty()
    }

    /// The sections in a level that come from its top border.
    pub fn entering(&self, level: usize) -> impl Iterator<Item = usize> {
        self.sections_in(level).filter(|&section| self.sections[section].from.is_none())
    }

    /// The sections in a level that go to its bottom border.
    pub fn exiting(&self, level: usize) -> impl Iterator<Item = usize> {
        self.sections_in(level).filter(|&section| self.sections[section].to.is_none())
    }

    /// The last sections of the edges between a cluster and the nodes inside it.
    pub fn ending_inside(&self, cluster: usize) -> impl Iterator<Item = usize> {
        self.exiting(cluster).filter(|&section| self.sections[section].below.is_none())
    }

    /// Whether more than its own level has a say in where edges meet a node.
    pub fn has_fixed_ports(&self, node: usize) -> bool {
        let mut sections = self.incoming[node].iter().chain(&self.outgoing[node]);
        self.is_cluster(node)
            || !self.loops[node].is_empty()
            || sections.any(|&section| self.sections[section].is_open())
    }

    fn sections_in(&self, level: usize) -> impl Iterator<Item = usize> {
        self.components[level].iter().flat_map(|component| &component.sections).copied()
    }

    fn nest(&mut self) -> Result<(), LayoutError> {
        let mut children = vec![Vec::new(); self.canvas + 1];
        for (node, &level) in self.level_of.iter().enumerate().rev() {
            children[level].push(node);
        }
        let mut pending: Vec<_> = children[self.canvas].iter().map(|&node| (node, 0)).collect();
        while let Some((node, depth)) = pending.pop() {
            self.nodes.push(node);
            for &child in &children[node] {
                if depth >= MAX_DEPTH {
                    self.level_of[child] = self.level_of[node];
                }
                pending.push((child, depth + 1));
            }
        }
        if self.nodes.len() == self.canvas { Ok(()) } else { Err(LayoutError::HostingCycle) }
    }

    fn find_components(&mut self) {
        let mut sets = UnionFind::new(self.canvas);
        for (from, to) in self.sections.iter().filter_map(|section| section.from.zip(section.to)) {
            sets.union(from, to);
        }
        // The branches of a trunk that comes from outside are drawn together.
        let mut trunks = FxHashMap::default();
        for section in &self.sections {
            if let Some((bundle, node)) = section.bundle.zip(section.from.xor(section.to)) {
                sets.union(node, *trunks.entry((bundle.id, section.level)).or_insert(node));
            }
        }
        let mut component_of_set = vec![None; self.canvas];
        for node in 0..self.canvas {
            let components = &mut self.components[self.level_of[node]];
            let index = *component_of_set[sets.find_mut(node)].get_or_insert_with(|| {
                components.push(Component::default());
                components.len() - 1
            });
            let entering = self.incoming[node]
                .iter()
                .filter(|&&section| self.sections[section].from.is_none());
            components[index].nodes.push(node);
            components[index].sections.extend(entering.chain(&self.outgoing[node]));
        }
    }
}

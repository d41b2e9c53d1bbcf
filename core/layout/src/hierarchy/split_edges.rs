//! Points every edge downward, and splits it into sections.

use petgraph::algo::{greedy_feedback_arc_set, kosaraju_scc};
use petgraph::graph::DiGraph;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::{Hierarchy, Section, SplitEdge};
use crate::bundles::{self, Bundle, DownwardEdge};
use crate::input::CompoundGraph;

/// Edges with no label are the backbone of their picture, so each counts as this many others.
const UNLABELLED_WEIGHT: usize = 4;

/// What the edges of bundles have in common. Each key starts with the id of a bundle.
#[derive(Default)]
struct Shared {
    /// By their ends.
    sections: FxHashMap<(usize, Option<usize>, Option<usize>), usize>,
    /// How many of the edges have their far end inside a cluster.
    children: FxHashMap<(usize, usize), usize>,
}

impl Hierarchy {
    pub(super) fn add_edges(&mut self, input: &CompoundGraph) {
        let reversed = self.break_cycles(input);
        let (mut downward_edges, mut candidates) = (Vec::new(), Vec::new());
        for (index, (edge, reversed)) in input.edges.iter().zip(reversed).enumerate() {
            let (from, to) = self.below_common_ancestor(edge.0, edge.1);
            // An edge between a cluster and a node inside it meets the cluster's bottom border.
            let is_reversed = reversed || from.is_empty();
            let (upper, lower) = if is_reversed { (edge.1, edge.0) } else { (edge.0, edge.1) };
            let downward = DownwardEdge {
                upper,
                lower,
                is_reversed,
                has_label: input.sizes.label(index).is_some(),
            };
            downward_edges.push(downward);
            candidates.push(Some(downward).filter(|_| !from.is_empty() && !to.is_empty()));
        }
        let bundles = bundles::find(&candidates);
        let mut shared = Shared::default();
        for (downward, bundle) in downward_edges.iter().zip(&bundles) {
            let Some(bundle) = bundle else { continue };
            let (upper, lower) = self.below_common_ancestor(downward.upper, downward.lower);
            for &cluster in &(if bundle.hub_is_above { lower } else { upper })[1..] {
                *shared.children.entry((bundle.id, cluster)).or_default() += 1;
            }
        }
        for (downward, bundle) in downward_edges.into_iter().zip(bundles) {
            self.add_edge(downward, bundle, &mut shared);
        }
    }

    /// Each of two nodes with those of its ancestors that do not also hold the other, innermost
    /// first. The list of a node that holds the other is empty.
    fn below_common_ancestor(&self, a: usize, b: usize) -> (Vec<usize>, Vec<usize>) {
        let outward = |node: usize| -> Vec<_> {
            let cluster = |&node: &usize| Some(self.level_of[node]).filter(|&it| it != self.canvas);
            std::iter::successors(Some(node), cluster).collect()
        };
        let (mut a, mut b) = (outward(a), outward(b));
        while !a.is_empty() && a.last() == b.last() {
            a.pop();
            b.pop();
        }
        (a, b)
    }

    /// Picks a few edges to reverse, so that the rest form no cycle in any level.
    fn break_cycles(&self, input: &CompoundGraph) -> Vec<bool> {
        let between_siblings = input.edges.iter().enumerate().filter_map(|(index, edge)| {
            let (from, to) = self.below_common_ancestor(edge.0, edge.1);
            Some((*from.last()? as u32, *to.last()? as u32, index))
        });
        let graph = DiGraph::<(), usize>::from_edges(between_siblings);
        let mut scc_of = vec![0; graph.node_count()];
        for (scc, nodes) in kosaraju_scc(&graph).into_iter().enumerate() {
            nodes.into_iter().for_each(|node| scc_of[node.index()] = scc);
        }
        let mut cycles = DiGraph::<(), usize>::new();
        for edge in graph.edge_references() {
            let (from, to, index) = (edge.source(), edge.target(), *edge.weight());
            if scc_of[from.index()] == scc_of[to.index()] {
                let copies = if input.sizes.label(index).is_some() { 1 } else { UNLABELLED_WEIGHT };
                cycles.extend_with_edges(std::iter::repeat_n((from, to, index), copies));
            }
        }
        let mut reversed = vec![false; input.edges.len()];
        greedy_feedback_arc_set(&cycles).for_each(|edge| reversed[*edge.weight()] = true);
        reversed
    }

    fn add_edge(&mut self, downward: DownwardEdge, bundle: Option<Bundle>, shared: &mut Shared) {
        let edge = self.edges.len();
        let (upper, lower) = self.below_common_ancestor(downward.upper, downward.lower);
        let mut ends = Vec::new();
        if let Some((&top, inner)) = upper.split_last() {
            ends.extend(inner.iter().map(|&node| (Some(node), None)));
            ends.push((Some(top), lower.last().copied()));
            ends.extend(lower.iter().rev().skip(1).map(|&node| (None, Some(node))));
        } else {
            self.loops[downward.upper].push(edge);
        }
        let outermost = upper.len().saturating_sub(1);
        let labelled = match bundle {
            Some(it) if it.hub_is_above => outermost + shared.clusters_entered(it, &lower),
            Some(it) => outermost - shared.clusters_entered(it, &upper),
            None => outermost,
        };
        let mut sections = Vec::with_capacity(ends.len());
        for (index, (from, to)) in ends.into_iter().enumerate() {
            let level = from.or(to).map_or(self.canvas, |node| self.level_of[node]);
            let has_label = index == labelled;
            let bundle = bundle.filter(|it| has_label || it.hub_is_above == (index < labelled));
            let section =
                Section { edge, level, from, to, has_label, bundle, above: None, below: None };
            sections.push(match bundle.filter(|_| !has_label) {
                Some(it) => *shared
                    .sections
                    .entry((it.id, from, to))
                    .or_insert_with(|| self.add_section(section)),
                None => self.add_section(section),
            });
        }
        for pair in sections.windows(2) {
            self.sections[pair[0]].below = Some(pair[1]);
            self.sections[pair[1]].above = Some(pair[0]);
        }
        self.edges.push(SplitEdge { sections, is_reversed: downward.is_reversed });
    }

    fn add_section(&mut self, section: Section) -> usize {
        let index = self.sections.len();
        section.from.inspect(|&from| self.outgoing[from].push(index));
        section.to.inspect(|&to| self.incoming[to].push(index));
        self.sections.push(section);
        index
    }
}

impl Shared {
    /// How many clusters of a far end, from the outermost, hold other far ends too. The trunk goes
    /// into those whole.
    fn clusters_entered(&self, bundle: Bundle, outward: &[usize]) -> usize {
        let clusters = outward[1..].iter().rev();
        clusters.take_while(|&&cluster| self.children[&(bundle.id, cluster)] > 1).count()
    }
}

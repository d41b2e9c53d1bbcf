//! Points every edge downward, and cuts it into legs.

use petgraph::algo::{greedy_feedback_arc_set, kosaraju_scc};
use petgraph::graph::DiGraph;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::{Course, Leg, Plan};
use crate::bundles::{self, Bundle, Run};
use crate::input::CompoundGraph;

/// Edges with no label are the backbone of their picture, so each counts as this many others.
const BACKBONE: usize = 4;

/// What the edges of bundles have in common. Each key starts with the id of a bundle.
#[derive(Default)]
struct Shared {
    /// By their ends.
    legs: FxHashMap<(usize, Option<usize>, Option<usize>), usize>,
    /// How many of the edges have their far end inside a host.
    guests: FxHashMap<(usize, usize), usize>,
}

impl Plan {
    pub(super) fn add_edges(&mut self, input: &CompoundGraph) {
        let turned = self.edges_against_the_flow(input);
        let (mut runs, mut bundable) = (Vec::new(), Vec::new());
        for (index, (edge, turned)) in input.edges.iter().zip(turned).enumerate() {
            let (from, to) = self.apart(edge.0, edge.1);
            // An edge between a host and a node inside it meets the host's bottom border.
            let points_up = turned || from.is_empty();
            let (upper, lower) = if points_up { (edge.1, edge.0) } else { (edge.0, edge.1) };
            let run =
                Run { upper, lower, points_up, has_label: input.sizes.label(index).is_some() };
            runs.push(run);
            bundable.push(Some(run).filter(|_| !from.is_empty() && !to.is_empty()));
        }
        let bundles = bundles::find(&bundable);
        let mut shared = Shared::default();
        for (run, bundle) in runs.iter().zip(&bundles) {
            let Some(bundle) = bundle else { continue };
            let (upper, lower) = self.apart(run.upper, run.lower);
            for &host in &(if bundle.hub_is_above { lower } else { upper })[1..] {
                *shared.guests.entry((bundle.id, host)).or_default() += 1;
            }
        }
        for (run, bundle) in runs.into_iter().zip(bundles) {
            self.add_edge(run, bundle, &mut shared);
        }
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
    fn edges_against_the_flow(&self, input: &CompoundGraph) -> Vec<bool> {
        let between_siblings = input.edges.iter().enumerate().filter_map(|(index, edge)| {
            let (from, to) = self.apart(edge.0, edge.1);
            Some((*from.last()? as u32, *to.last()? as u32, index))
        });
        let graph = DiGraph::<(), usize>::from_edges(between_siblings);
        let mut knot_of = vec![0; graph.node_count()];
        for (knot, nodes) in kosaraju_scc(&graph).into_iter().enumerate() {
            nodes.into_iter().for_each(|node| knot_of[node.index()] = knot);
        }
        let mut cycles = DiGraph::<(), usize>::new();
        for edge in graph.edge_references() {
            let (from, to, index) = (edge.source(), edge.target(), *edge.weight());
            if knot_of[from.index()] == knot_of[to.index()] {
                let copies = if input.sizes.label(index).is_some() { 1 } else { BACKBONE };
                cycles.extend_with_edges(std::iter::repeat_n((from, to, index), copies));
            }
        }
        let mut turned = vec![false; input.edges.len()];
        greedy_feedback_arc_set(&cycles).for_each(|edge| turned[*edge.weight()] = true);
        turned
    }

    fn add_edge(&mut self, run: Run, bundle: Option<Bundle>, shared: &mut Shared) {
        let edge = self.edges.len();
        let (upper, lower) = self.apart(run.upper, run.lower);
        let mut ends = Vec::new();
        if let Some((&top, inner)) = upper.split_last() {
            ends.extend(inner.iter().map(|&node| (Some(node), None)));
            ends.push((Some(top), lower.last().copied()));
            ends.extend(lower.iter().rev().skip(1).map(|&node| (None, Some(node))));
        } else {
            self.loops[run.upper].push(edge);
        }
        let outermost = upper.len().saturating_sub(1);
        let labelled = match bundle {
            Some(it) if it.hub_is_above => outermost + shared.hosts_entered(it, &lower),
            Some(it) => outermost - shared.hosts_entered(it, &upper),
            None => outermost,
        };
        let mut legs = Vec::with_capacity(ends.len());
        for (index, (from, to)) in ends.into_iter().enumerate() {
            let level = from.or(to).map_or(self.canvas, |node| self.level_of[node]);
            let has_label = index == labelled;
            let bundle = bundle.filter(|it| has_label || it.hub_is_above == (index < labelled));
            let leg = Leg { edge, level, from, to, has_label, bundle, above: None, below: None };
            legs.push(match bundle.filter(|_| !has_label) {
                Some(it) => {
                    *shared.legs.entry((it.id, from, to)).or_insert_with(|| self.add_leg(leg))
                }
                None => self.add_leg(leg),
            });
        }
        for pair in legs.windows(2) {
            self.legs[pair[0]].below = Some(pair[1]);
            self.legs[pair[1]].above = Some(pair[0]);
        }
        self.edges.push(Course { legs, points_up: run.points_up });
    }

    fn add_leg(&mut self, leg: Leg) -> usize {
        let index = self.legs.len();
        leg.from.inspect(|&from| self.leaving[from].push(index));
        leg.to.inspect(|&to| self.arriving[to].push(index));
        self.legs.push(leg);
        index
    }
}

impl Shared {
    /// How many hosts of a far end, from the outermost, hold other far ends too. The trunk goes
    /// into those whole.
    fn hosts_entered(&self, bundle: Bundle, outward: &[usize]) -> usize {
        let hosts = outward[1..].iter().rev();
        hosts.take_while(|&&host| self.guests[&(bundle.id, host)] > 1).count()
    }
}

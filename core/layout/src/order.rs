//! Decides in which order legs meet each box, so that they seldom cross on either side of it.
//!
//! The inside of a host is laid out before its surroundings, yet should suit them. So each level
//! is first tried out here, outermost first, with ports that may go anywhere.

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;

use crate::flat::{Block, Graph, Link, Port};
use crate::flow::Pane;
use crate::options::Brief;
use crate::plan::{Cluster, Plan};
use crate::{flat_layout, tiers};

/// For each leg, numbers that grow from left to right among the legs on the same side of a box.
pub(crate) struct Ranks {
    pub leaving: Vec<f64>,
    pub arriving: Vec<f64>,
}

/// Also sorts the clusters of each level, and their nodes, from left to right.
pub(crate) fn rank_ports(plan: &mut Plan, brief: Brief) -> Ranks {
    let as_written: Vec<_> = (0..plan.legs.len()).map(|leg| leg as f64).collect();
    let mut ranks = Ranks { leaving: as_written.clone(), arriving: as_written };
    for level in [&[plan.canvas], &plan.nodes[..]].concat() {
        let pane = brief.pane(plan, level);
        let mut clusters = std::mem::take(&mut plan.clusters[level]);
        for cluster in &mut clusters {
            ranks.inherit(plan, cluster);
            if is_worth_a_trial(plan, cluster) {
                ranks.try_out(plan, brief, pane, cluster);
            }
        }
        clusters.lean_sort_by(|a, b| ranks.pull(plan, a).total_cmp(&ranks.pull(plan, b)));
        plan.clusters[level] = clusters;
    }
    ranks
}

impl Ranks {
    /// The rank of the place where a leg crosses the border of its level.
    fn at_border(&self, plan: &Plan, leg: usize) -> Option<f64> {
        match (plan.legs[leg].from, plan.legs[leg].to) {
            (None, _) => plan.legs[leg].above.map(|above| self.arriving[above]),
            (_, None) => plan.legs[leg].below.map(|below| self.leaving[below]),
            _ => None,
        }
    }

    /// Legs keep the order that they have outside.
    fn inherit(&mut self, plan: &Plan, cluster: &mut Cluster) {
        for &leg in &cluster.legs {
            if let Some(rank) = self.at_border(plan, leg) {
                (self.leaving[leg], self.arriving[leg]) = (rank, rank);
            }
        }
        cluster.legs.lean_sort_by(|&a, &b| self.leaving[a].total_cmp(&self.leaving[b]));
    }

    /// How far to the right a cluster's legs draw it.
    fn pull(&self, plan: &Plan, cluster: &Cluster) -> f64 {
        let ranks = cluster.legs.iter().filter_map(|&leg| self.at_border(plan, leg));
        let (sum, count) = ranks.fold((0.0, 0.0), |(sum, count), rank| (sum + rank, count + 1.0));
        if count == 0.0 { 0.0 } else { sum / count }
    }

    fn try_out(&mut self, plan: &Plan, brief: Brief, pane: Pane, cluster: &Cluster) {
        let block_of: FxHashMap<_, _> = cluster.nodes.iter().copied().zip(0..).collect();
        let port = |node: usize| Port { block: block_of[&node], x: 0.0, slides: None };
        let blocks = cluster.nodes.iter().map(|&node| {
            // Wide enough that no two of its ports round to the same pixel.
            let mut size = brief.flow.size(brief.sizes.headers[node]);
            size.width += 2.0 * plan.arriving[node].len().max(plan.leaving[node].len()) as f64;
            Block { size, has_fixed_ports: false }
        });
        let links = cluster.legs.iter().map(|&leg| &plan.legs[leg]);
        let links = links.map(|leg| Link {
            from: leg.from.map(port),
            to: leg.to.map(port),
            label: brief.label(leg),
            bundle: leg.bundle,
        });
        let mut graph = Graph { blocks: blocks.collect(), links: links.collect() };

        let layers = flat_layout::layers(&graph, pane);
        // Labels take time, and do not change the order.
        graph.links.iter_mut().for_each(|link| link.label = None);
        // Given the nodes and legs in the same order, the final layout will untangle them alike.
        let ends = tiers::rank_ends(&graph, &layers).unwrap_or_default();
        for (&leg, ranks) in cluster.legs.iter().zip(ends) {
            (self.leaving[leg], self.arriving[leg]) = ranks;
        }
    }
}

/// Whether there is an order to find that the final layout could not find by itself.
fn is_worth_a_trial(plan: &Plan, cluster: &Cluster) -> bool {
    let has_choice = |&node: &usize| {
        plan.has_fixed_ports(node) && plan.arriving[node].len().max(plan.leaving[node].len()) > 1
    };
    cluster.nodes.len() > 1 && cluster.nodes.iter().any(has_choice)
}

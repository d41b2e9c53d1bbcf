//! Decides in which order sections meet each box, so that they seldom cross on either side of it.
//!
//! The inside of a cluster is laid out before its surroundings, yet should suit them. So each level
//! first gets a trial layout here, outermost first, with ports that may go anywhere.

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;

use crate::flat_graph::{FlatEdge, FlatGraph, FlatNode, Port};
use crate::hierarchy::{Component, Hierarchy};
use crate::options::Options;
use crate::orientation::Viewport;
use crate::{flat_layout, layered};

/// For each section, numbers that grow from left to right among the sections on the same side of a
/// box.
pub(crate) struct PortRanks {
    pub outgoing: Vec<f64>,
    pub incoming: Vec<f64>,
}

/// Also sorts the components of each level, and their nodes, from left to right.
pub(crate) fn rank_ports(hierarchy: &mut Hierarchy, options: Options) -> PortRanks {
    let as_written: Vec<_> = (0..hierarchy.sections.len()).map(|section| section as f64).collect();
    let mut ranks = PortRanks { outgoing: as_written.clone(), incoming: as_written };
    for level in [&[hierarchy.canvas], &hierarchy.nodes[..]].concat() {
        let viewport = options.viewport(hierarchy, level);
        let mut components = std::mem::take(&mut hierarchy.components[level]);
        for component in &mut components {
            ranks.inherit(hierarchy, component);
            if needs_trial_layout(hierarchy, component) {
                ranks.rank_by_trial_layout(hierarchy, options, viewport, component);
            }
        }
        components.lean_sort_by(|a, b| {
            ranks.barycenter(hierarchy, a).total_cmp(&ranks.barycenter(hierarchy, b))
        });
        hierarchy.components[level] = components;
    }
    ranks
}

impl PortRanks {
    /// The rank of the place where a section crosses the border of its level.
    fn at_border(&self, hierarchy: &Hierarchy, section: usize) -> Option<f64> {
        match (hierarchy.sections[section].from, hierarchy.sections[section].to) {
            (None, _) => hierarchy.sections[section].above.map(|above| self.incoming[above]),
            (_, None) => hierarchy.sections[section].below.map(|below| self.outgoing[below]),
            _ => None,
        }
    }

    /// Sections keep the order that they have outside.
    fn inherit(&mut self, hierarchy: &Hierarchy, component: &mut Component) {
        for &section in &component.sections {
            if let Some(rank) = self.at_border(hierarchy, section) {
                (self.outgoing[section], self.incoming[section]) = (rank, rank);
            }
        }
        component.sections.lean_sort_by(|&a, &b| self.outgoing[a].total_cmp(&self.outgoing[b]));
    }

    /// The mean rank of the places where a component's sections cross the border.
    fn barycenter(&self, hierarchy: &Hierarchy, component: &Component) -> f64 {
        let ranks =
            component.sections.iter().filter_map(|&section| self.at_border(hierarchy, section));
        let (sum, count) = ranks.fold((0.0, 0.0), |(sum, count), rank| (sum + rank, count + 1.0));
        if count == 0.0 { 0.0 } else { sum / count }
    }

    fn rank_by_trial_layout(
        &mut self,
        hierarchy: &Hierarchy,
        options: Options,
        viewport: Viewport,
        component: &Component,
    ) {
        let index_of: FxHashMap<_, _> = component.nodes.iter().copied().zip(0..).collect();
        let port = |node: usize| Port { node: index_of[&node], x: 0.0, x_range: None };
        let nodes = component.nodes.iter().map(|&node| {
            // Wide enough that no two of its ports round to the same pixel.
            let mut size = options.orientation.size(options.sizes.headers[node]);
            size.width +=
                2.0 * hierarchy.incoming[node].len().max(hierarchy.outgoing[node].len()) as f64;
            FlatNode { size, has_fixed_ports: false }
        });
        let edges = component.sections.iter().map(|&section| &hierarchy.sections[section]);
        let edges = edges.map(|section| FlatEdge {
            from: section.from.map(port),
            to: section.to.map(port),
            label: options.label(section),
            bundle: section.bundle,
        });
        let mut graph = FlatGraph { nodes: nodes.collect(), edges: edges.collect() };

        let layers = flat_layout::layers(&graph, viewport);
        // Labels take time, and do not change the order.
        graph.edges.iter_mut().for_each(|edge| edge.label = None);
        // Given the nodes and sections in the same order, the final layout will order them alike.
        let ends = layered::rank_ends(&graph, &layers).unwrap_or_default();
        for (&section, ranks) in component.sections.iter().zip(ends) {
            (self.outgoing[section], self.incoming[section]) = ranks;
        }
    }
}

/// Whether there is an order to find that the final layout could not find by itself.
fn needs_trial_layout(hierarchy: &Hierarchy, component: &Component) -> bool {
    let has_choice = |&node: &usize| {
        hierarchy.has_fixed_ports(node)
            && hierarchy.incoming[node].len().max(hierarchy.outgoing[node].len()) > 1
    };
    component.nodes.len() > 1 && component.nodes.iter().any(has_choice)
}

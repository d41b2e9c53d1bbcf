//! Layered (Sugiyama) drawing of a flat graph.
//!
//! 1. [`layer_assignment`] puts the nodes in layers, and [`wrap()`] breaks those that are too wide.
//! 2. [`normalize`] adds dummy nodes, which gives a [`layered_graph`] whose segments each go from
//!    one row to the next.
//! 3. [`crossing_reduction`] orders each row, and [`coordinate_assignment`] finds the places on it.
//! 4. [`channel_routing`] gives tracks to the segments between two rows, and [`edge_routing`] joins
//!    them.
//!
//! The order hardly depends on the sizes of the nodes, so one that grows only pushes the rest
//! aside.

mod branches;
mod channel_routing;
mod coordinate_assignment;
mod crossing_reduction;
mod edge_routing;
mod layer_assignment;
mod layered_graph;
mod network_simplex;
mod normalize;
mod port_placement;
mod wrap;

pub(super) use layer_assignment::assign_layers;
pub(super) use wrap::wrap;

use super::flat_graph::{Drawing, FlatGraph, OpenEnds};
use layered_graph::LayeredGraph;

/// `None` when so many edges are so long that it would take too much time.
pub(super) fn draw(graph: &FlatGraph, layers: &[usize]) -> Option<Drawing> {
    let mut layered = LayeredGraph::new(graph, layers)?;
    crossing_reduction::reduce_crossings(&mut layered, graph, OpenEnds::Free);
    port_placement::sort(&mut layered, graph);
    coordinate_assignment::assign_coordinates(&mut layered);
    branches::center_hubs(&mut layered);
    port_placement::slide(&mut layered);
    Some(edge_routing::route_edges(&layered, graph))
}

/// For the upper and the lower end of each edge, a number that grows from left to right among the
/// ends on the same side of a node.
pub(super) fn rank_ends(graph: &FlatGraph, layers: &[usize]) -> Option<Vec<(f64, f64)>> {
    let mut layered = LayeredGraph::new(graph, layers)?;
    crossing_reduction::reduce_crossings(&mut layered, graph, OpenEnds::InOrder);
    Some(port_placement::ranks(&layered))
}

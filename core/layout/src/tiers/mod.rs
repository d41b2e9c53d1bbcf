//! A layered method for flat graphs.
//!
//! 1. [`layers`] puts the blocks in layers, and [`wrap`] breaks those that are too wide.
//! 2. [`weave`] cuts the links into a [`mesh`] of segments that each go from one tier to the next.
//! 3. [`untangle`] orders each tier, and [`align`] finds the places along it.
//! 4. [`channel`] leads the segments between each two tiers, and [`trace`] joins them.
//!
//! The order hardly depends on the sizes of the blocks, so one that grows only pushes the rest aside.

mod align;
mod branches;
mod channel;
mod layers;
mod mesh;
mod pins;
mod simplex;
mod trace;
mod untangle;
mod weave;
mod wrap;

pub(super) use layers::layers;
pub(super) use wrap::wrap;

use super::flat::{Drawing, Graph, OpenEnds};
use mesh::Mesh;

/// `None` when so many links are so long that it would take too much time.
pub(super) fn draw(graph: &Graph, layers: &[usize]) -> Option<Drawing> {
    let mut mesh = Mesh::new(graph, layers)?;
    untangle::untangle(&mut mesh, graph, OpenEnds::Free);
    pins::sort(&mut mesh, graph);
    align::align(&mut mesh);
    branches::center_hubs(&mut mesh);
    pins::slide(&mut mesh);
    Some(trace::trace(&mesh, graph))
}

/// For the upper and the lower end of each link, a number that grows from left to right among the
/// ends on the same side of a block.
pub(super) fn rank_ends(graph: &Graph, layers: &[usize]) -> Option<Vec<(f64, f64)>> {
    let mut mesh = Mesh::new(graph, layers)?;
    untangle::untangle(&mut mesh, graph, OpenEnds::InOrder);
    Some(pins::ranks(&mesh))
}

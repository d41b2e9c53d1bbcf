//! Finds the places of boxes, routes and labels. Knows their sizes, and no text.
//!
//! The inside of each host is laid out on its own, as flat graphs, which keeps edges out of the
//! titles of hosts:
//!
//! 1. [`plan`] points every edge downward and cuts it into one leg for each level that it crosses.
//! 2. [`order`] decides, from the outside in, in which order the legs meet each box.
//! 3. [`level`] lays out each level, from the inside out, and [`host`] puts a box around it. To the
//!    level above, that is a plain box with fixed ports.
//! 4. [`assemble`] joins the levels and the legs.
//!
//! [`flat`] has each connected part of a level drawn by [`tiers`]. One that comes out too long is
//! [`fold`]ed.
//!
//! No step recurses, so the depth of hosting is no danger to the stack.

mod assemble;
mod bundles;
mod flat;
mod flow;
mod fold;
mod geometry;
mod host;
mod input;
mod level;
mod loops;
mod order;
mod pack;
mod plan;
mod ports;
mod reroute;
pub mod route;
mod rows;
mod straighten;
mod tiers;
mod widths;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use geometry::{Point, Rect, Size};
pub use input::{CompoundGraph, Direction, Sizes};
pub use reroute::reroute;

use flow::{Flow, Pane, USUAL_ASPECT};
use plan::{Leg, Plan};

/// So many guests look best in one column.
const FEW_GUESTS: usize = 3;

/// Absolute places, at whole pixels.
#[derive(Clone)]
pub struct Placement {
    pub size: Size,
    /// Each host comes just before its guests.
    pub nodes: Vec<PlacedNode>,
    /// In the graph's order.
    pub edges: Vec<PlacedEdge>,
}

#[derive(Clone)]
pub struct PlacedNode {
    pub node: usize,
    pub host: Option<usize>,
    pub is_host: bool,
    pub frame: Rect,
}

#[derive(Clone, Default)]
pub struct PlacedEdge {
    /// From the source's border to the target's.
    pub route: Vec<Point>,
    /// The top left corner of its label; with no label, a point midway along the route.
    pub label: Point,
}

pub fn place(graph: &CompoundGraph) -> Result<Placement, LayoutError> {
    let sizes = &graph.sizes;
    let aspect = graph.aspect.map_or(USUAL_ASPECT, |it| f64::from(it.clamp(10, 1000)) / 100.0);
    let brief = Brief { sizes, flow: Flow(graph.direction), aspect };
    let mut plan = Plan::of(graph, sizes)?;
    let ranks = order::rank_ports(&mut plan, brief);
    let levels = level::lay_out_levels(&plan, brief, &ranks);
    Ok(assemble::assemble(&plan, brief, &levels))
}

/// What is asked of a layout, besides the graph.
#[derive(Clone, Copy)]
struct Brief<'a> {
    /// As they are seen, whatever the flow.
    sizes: &'a Sizes,
    flow: Flow,
    aspect: f64,
}

impl Brief<'_> {
    /// Width to height, as it is seen. Hosts keep their shape when the pane changes its own.
    fn aspect(self, plan: &Plan, level: usize) -> f64 {
        if level == plan.canvas {
            return self.aspect;
        }
        // The hosts of a chain stand on one another, so they had better be flat.
        let is_linked = !plan.arriving[level].is_empty() || !plan.leaving[level].is_empty();
        let is_flat = self.flow.is_down() && is_linked && plan.clusters[level].len() > FEW_GUESTS;
        if is_flat { 2.0 * USUAL_ASPECT } else { USUAL_ASPECT }
    }

    /// As it is laid out.
    fn label(self, leg: &Leg) -> Option<Size> {
        self.sizes.label(leg.edge).filter(|_| leg.has_label).map(|size| self.flow.size(size))
    }

    fn pane(self, plan: &Plan, level: usize) -> Pane {
        self.flow.pane(self.aspect(plan, level))
    }
}

/// Why a diagram has no layout. That of an analysis always has one; a diagram that was
/// deserialized from elsewhere may contradict itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LayoutError {
    MissingNode,
    HostingCycle,
}

impl fmt::Display for LayoutError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::MissingNode => "the diagram refers to a node that it does not have",
            Self::HostingCycle => "the diagram has a node that is inside itself",
        })
    }
}

impl std::error::Error for LayoutError {}

//! The sizes, the direction and the shape that every phase of one layout works to.

use crate::flow::{Flow, Pane, USUAL_ASPECT};
use crate::geometry::Size;
use crate::input::{CompoundGraph, Sizes};
use crate::plan::{Leg, Plan};

/// So many guests look best in one column.
const FEW_GUESTS: usize = 3;

/// What is asked of a layout, besides the graph.
#[derive(Clone, Copy)]
pub(crate) struct Brief<'a> {
    /// As they are seen, whatever the flow.
    pub sizes: &'a Sizes,
    pub flow: Flow,
    aspect: f64,
}

impl<'a> Brief<'a> {
    pub fn of(graph: &'a CompoundGraph) -> Self {
        let aspect = graph.aspect.map_or(USUAL_ASPECT, |it| f64::from(it.clamp(10, 1000)) / 100.0);
        Self { sizes: &graph.sizes, flow: Flow(graph.direction), aspect }
    }

    /// Width to height, as it is seen. Hosts keep their shape when the pane changes its own.
    pub fn aspect(self, plan: &Plan, level: usize) -> f64 {
        if level == plan.canvas {
            return self.aspect;
        }
        // The hosts of a chain stand on one another, so they had better be flat.
        let is_linked = !plan.arriving[level].is_empty() || !plan.leaving[level].is_empty();
        let is_flat = self.flow.is_down() && is_linked && plan.clusters[level].len() > FEW_GUESTS;
        if is_flat { 2.0 * USUAL_ASPECT } else { USUAL_ASPECT }
    }

    /// As it is laid out.
    pub fn label(self, leg: &Leg) -> Option<Size> {
        self.sizes.label(leg.edge).filter(|_| leg.has_label).map(|size| self.flow.size(size))
    }

    pub fn pane(self, plan: &Plan, level: usize) -> Pane {
        self.flow.pane(self.aspect(plan, level))
    }
}

//! The sizes, the direction and the shape that every phase of one layout works to.

use crate::geometry::Size;
use crate::hierarchy::{Hierarchy, Section};
use crate::input::{CompoundGraph, Sizes};
use crate::orientation::{DEFAULT_ASPECT, Orientation, Viewport};

/// So many children look best in one column.
const FEW_CHILDREN: usize = 3;

/// What is asked of a layout, besides the graph.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    /// As they are seen, whatever the direction.
    pub sizes: &'a Sizes,
    pub orientation: Orientation,
    aspect: f64,
}

impl<'a> Options<'a> {
    pub fn of(graph: &'a CompoundGraph) -> Self {
        let aspect =
            graph.aspect.map_or(DEFAULT_ASPECT, |it| f64::from(it.clamp(10, 1000)) / 100.0);
        Self { sizes: &graph.sizes, orientation: Orientation(graph.direction), aspect }
    }

    /// Width to height, as it is seen. Clusters keep their shape when the viewport changes its own.
    pub fn aspect(self, hierarchy: &Hierarchy, level: usize) -> f64 {
        if level == hierarchy.canvas {
            return self.aspect;
        }
        // Clusters that are joined by edges stand on one another, so they had better be flat.
        let has_edges =
            !hierarchy.incoming[level].is_empty() || !hierarchy.outgoing[level].is_empty();
        let is_flat = self.orientation.is_down()
            && has_edges
            && hierarchy.components[level].len() > FEW_CHILDREN;
        if is_flat { 2.0 * DEFAULT_ASPECT } else { DEFAULT_ASPECT }
    }

    /// As it is laid out.
    pub fn label(self, section: &Section) -> Option<Size> {
        self.sizes
            .label(section.edge)
            .filter(|_| section.has_label)
            .map(|size| self.orientation.size(size))
    }

    pub fn viewport(self, hierarchy: &Hierarchy, level: usize) -> Viewport {
        self.orientation.viewport(self.aspect(hierarchy, level))
    }
}

//! What a layout gives.

use crate::geometry::{Point, Rect, Size};

/// Absolute places, at whole pixels.
#[derive(Clone)]
pub struct Placement {
    pub size: Size,
    /// Each cluster comes just before its children.
    pub nodes: Vec<PlacedNode>,
    /// In the graph's order.
    pub edges: Vec<PlacedEdge>,
}

#[derive(Clone)]
pub struct PlacedNode {
    pub node: usize,
    pub parent: Option<usize>,
    pub is_cluster: bool,
    pub frame: Rect,
}

#[derive(Clone, Default)]
pub struct PlacedEdge {
    /// From the source's border to the target's.
    pub route: Vec<Point>,
    /// The top left corner of its label; with no label, a point midway along the route.
    pub label: Point,
}

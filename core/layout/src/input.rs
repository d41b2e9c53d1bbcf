//! What a layout is asked to place.

use serde::{Deserialize, Serialize};

use crate::geometry::Size;

/// Nested boxes and the edges between them: all that a layout depends on.
#[derive(PartialEq)]
pub struct CompoundGraph {
    /// For each node, the one that it lies inside.
    pub parents: Vec<Option<usize>>,
    /// The source and the target of each edge.
    pub edges: Vec<(usize, usize)>,
    pub sizes: Sizes,
    pub direction: Direction,
    /// The width of the viewport for a height of 100, which unconnected parts are packed to fill.
    pub aspect: Option<u16>,
}

/// Where most arrows point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    #[default]
    Down,
    Right,
}

/// The room that the text of each node and each edge takes, in whole pixels.
#[derive(Clone, PartialEq)]
pub struct Sizes {
    pub headers: Vec<Size>,
    /// Zero for an edge with no label.
    pub labels: Vec<Size>,
}

impl Sizes {
    pub(crate) fn label(&self, edge: usize) -> Option<Size> {
        Some(self.labels[edge]).filter(|size| size.width > 0.0 && size.height > 0.0)
    }
}

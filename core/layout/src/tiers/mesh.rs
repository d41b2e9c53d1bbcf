//! A layered graph in which every segment goes from one tier to the next.
//!
//! Tiers of blocks alternate with tiers of labels. The first and the last tier hold the open ends.

use crate::geometry::Size;

/// Indexes what a vertex or a segment has on each side.
pub(super) const UP: usize = 0;
pub(super) const DOWN: usize = 1;

pub(super) struct Mesh {
    /// The blocks come first, in the graph's order.
    pub vertices: Vec<Vertex>,
    pub blocks: usize,
    pub segments: Vec<Segment>,
    /// The vertices of each tier, from left to right.
    pub tiers: Vec<Vec<usize>>,
    /// One for each link.
    pub paths: Vec<Path>,
}

/// A block, a label, or a place where a link passes a tier.
#[derive(Default)]
pub(super) struct Vertex {
    pub tier: usize,
    /// Its index in its tier.
    pub position: usize,
    pub size: Size,
    /// Of its left side.
    pub x: f64,
    pub segments: [Vec<usize>; 2],
}

pub(super) struct Segment {
    pub ends: [Pin; 2],
    /// Segments of the same wire between the same tiers share an end, and run together.
    pub wire: usize,
    pub weight: i64,
    /// Whether it is where a link leaves its trunk.
    pub is_branch: bool,
    /// Whether it is a branch to a block that has several large hubs. Such branches cross in any
    /// order, and trying to untangle them only makes the trunks wind.
    pub is_loose: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Pin {
    pub vertex: usize,
    /// From the vertex's left side.
    pub x: f64,
    pub slides: Option<(f64, f64)>,
}

pub(super) struct Path {
    /// From the top down. Never empty.
    pub segments: Vec<usize>,
    /// The vertex where its label is, if it has one.
    pub label: usize,
}

impl Mesh {
    pub fn is_block(&self, vertex: usize) -> bool {
        vertex < self.blocks
    }

    /// Where a pin is in the drawing.
    pub fn x(&self, pin: Pin) -> f64 {
        self.vertices[pin.vertex].x + pin.x
    }

    /// The segments from a tier to the next.
    pub fn below(&self, tier: usize) -> impl Iterator<Item = usize> {
        self.tiers[tier].iter().flat_map(|&it| &self.vertices[it].segments[DOWN]).copied()
    }

    /// Brings the positions of a tier's vertices up to date with its order.
    pub fn number(&mut self, tier: usize) {
        for (position, &vertex) in self.tiers[tier].iter().enumerate() {
            self.vertices[vertex].position = position;
        }
    }
}

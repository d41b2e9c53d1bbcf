//! A layered graph in which every segment goes from one row to the next.
//!
//! Each layer of nodes is a row, and between two of them lies a row of labels. The first and the
//! last row hold the open ends.

use crate::geometry::Size;

/// Indexes what a vertex or a segment has on each side.
pub(super) const UP: usize = 0;
pub(super) const DOWN: usize = 1;

pub(super) struct LayeredGraph {
    /// The nodes come first, in the graph's order.
    pub vertices: Vec<Vertex>,
    pub nodes: usize,
    pub segments: Vec<Segment>,
    /// The vertices of each row, from left to right.
    pub rows: Vec<Vec<usize>>,
    /// One for each edge.
    pub chains: Vec<Chain>,
}

/// A node, or a dummy node: a label, or a place where an edge passes a row.
#[derive(Default)]
pub(super) struct Vertex {
    pub row: usize,
    /// Its index in its row.
    pub position: usize,
    pub size: Size,
    /// Of its left side.
    pub x: f64,
    pub segments: [Vec<usize>; 2],
}

pub(super) struct Segment {
    pub ends: [Endpoint; 2],
    /// Segments of the same net between the same rows share an end, and run together.
    pub net: usize,
    pub weight: i64,
    /// Whether it is where an edge leaves its trunk.
    pub is_branch: bool,
    /// Whether it is a branch to a node that has several large hubs. Such branches cross in any
    /// order, and reducing those crossings only makes the trunks wind.
    pub is_unordered: bool,
}

/// Where a segment meets a vertex.
#[derive(Clone, Copy)]
pub(super) struct Endpoint {
    pub vertex: usize,
    /// From the vertex's left side.
    pub x: f64,
    pub x_range: Option<(f64, f64)>,
}

/// The segments of one edge.
pub(super) struct Chain {
    /// From the top down. Never empty.
    pub segments: Vec<usize>,
    /// The vertex where its label is, if it has one.
    pub label: usize,
}

impl LayeredGraph {
    pub fn is_node(&self, vertex: usize) -> bool {
        vertex < self.nodes
    }

    /// Where an endpoint is in the drawing.
    pub fn x(&self, endpoint: Endpoint) -> f64 {
        self.vertices[endpoint.vertex].x + endpoint.x
    }

    /// The segments from a row to the next.
    pub fn below(&self, row: usize) -> impl Iterator<Item = usize> {
        self.rows[row].iter().flat_map(|&it| &self.vertices[it].segments[DOWN]).copied()
    }

    /// Brings the positions of a row's vertices up to date with its order.
    pub fn update_positions(&mut self, row: usize) {
        for (position, &vertex) in self.rows[row].iter().enumerate() {
            self.vertices[vertex].position = position;
        }
    }
}

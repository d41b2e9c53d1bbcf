//! Lays out a compound graph: sizes of boxes in, places and orthogonal routes out. It knows no
//! TOSCA and no text.
//!
//! A *cluster* is a node with children, and a *level* is the inside of a cluster or the canvas.
//! Each level is laid out on its own, as flat graphs, which keeps edges out of the headers:
//!
//! 1. `hierarchy` points every edge downward and splits it into one *section* for each level that
//!    it crosses.
//! 2. `port_order` decides, from the outside in, in which order the sections meet each node.
//! 3. `level` lays out each level, from the inside out, and `cluster` puts a box around it. To the
//!    level above, that is a plain node with fixed ports.
//! 4. `assemble` joins the levels and the sections.
//!
//! `flat_layout` has each connected component of a level drawn by `layered`, and `fold` cuts one
//! that comes out too long into columns.
//!
//! [`bus`] is a layout of its own, for devices on buses, and [`grid`] one for dense graphs.
//!
//! No phase recurses, so deep nesting is no danger to the stack. Effort is counted in work and
//! never in time, so every machine gives the same layout.

mod assemble;
mod bundles;
pub mod bus;
mod cluster;
mod error;
mod fallback;
mod flat_graph;
mod flat_layout;
mod fold;
mod geometry;
pub mod grid;
mod hierarchy;
mod input;
mod layered;
mod level;
mod options;
mod orientation;
mod output;
mod pack;
mod pipeline;
mod port_order;
mod port_spacing;
mod reroute;
pub mod route;
mod self_loops;
mod straighten;
mod widths;

pub use error::LayoutError;
pub use geometry::{Point, Rect, Size};
pub use input::{CompoundGraph, Direction, Sizes};
pub use output::{PlacedEdge, PlacedNode, Placement};
pub use pipeline::place;
pub use reroute::reroute;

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
//! [`flat_layout`] has each connected part of a level drawn by [`tiers`]. One that comes out too long is
//! [`fold`]ed.
//!
//! No step recurses, so the depth of hosting is no danger to the stack.

mod assemble;
mod bundles;
mod error;
mod flat;
mod flat_layout;
mod flow;
mod fold;
mod geometry;
mod host;
mod input;
mod level;
mod loops;
mod options;
mod order;
mod output;
mod pack;
mod pipeline;
mod plan;
mod ports;
mod reroute;
pub mod route;
mod rows;
mod straighten;
mod tiers;
mod widths;

pub use error::LayoutError;
pub use geometry::{Point, Rect, Size};
pub use input::{CompoundGraph, Direction, Sizes};
pub use output::{PlacedEdge, PlacedNode, Placement};
pub use pipeline::place;
pub use reroute::reroute;

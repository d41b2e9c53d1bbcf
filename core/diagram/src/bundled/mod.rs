//! Pictures that are too dense for an arrow to be followed: boxes in a grid, and edges in bundles.
//!
//! Each box names its targets, since a bundle does not tell them. What a viewer sees of such a
//! picture depends on the zoom and the selection, but no box ever moves with them.

mod density;
mod folding;
mod lettering;
mod targets;
mod tracing;

pub(crate) use density::{is_clearly_dense, is_tangled};
pub(crate) use targets::target_lines;

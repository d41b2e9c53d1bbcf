//! The commands, one to a file.

pub mod edit;
pub mod graph;
pub mod render;
pub mod validate;

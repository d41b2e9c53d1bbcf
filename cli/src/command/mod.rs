//! The commands, one to a file.

pub mod edit;
mod fix;
pub mod graph;
pub mod render;
pub mod validate;

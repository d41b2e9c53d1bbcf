//! The commands, one to a file.

pub mod edit;
mod fix;
pub mod graph;
pub mod pack;
pub mod render;
pub mod validate;

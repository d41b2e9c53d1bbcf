//! The commands, one to a file.

mod destination;
pub mod doc;
pub mod edit;
mod fix;
pub mod graph;
pub mod pack;
pub mod render;
pub mod validate;

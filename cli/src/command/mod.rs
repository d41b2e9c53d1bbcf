//! The commands, one to a file.

mod destination;
pub mod diff;
pub mod doc;
pub mod edit;
mod fix;
pub mod graph;
pub mod lsp;
pub mod pack;
mod patch;
mod plan;
pub mod render;
pub mod upgrade;
pub mod validate;

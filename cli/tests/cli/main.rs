//! Runs the `toscope` binary as its users do.

mod archives;
mod config;
mod diff;
mod display;
mod doc;
mod edit;
mod edit_types;
mod fetch;
mod field;
mod fix;
mod foreign;
mod graph;
mod help;
mod imports;
mod input;
mod input_values;
mod lsp;
mod many;
mod pack;
mod pyyaml;
mod rename;
mod render;
mod repository;
mod revisions;
mod sandbox;
mod saved_views;
mod topologies;
mod type_hints;
mod upgrade;
mod validate;
#[cfg(target_os = "linux")]
mod writing;

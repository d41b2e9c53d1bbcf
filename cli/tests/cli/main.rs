//! Runs the `toscope` binary as its users do.

mod archives;
mod config;
mod display;
mod doc;
mod edit;
mod fetch;
mod field;
mod fix;
mod foreign;
mod graph;
mod help;
mod imports;
mod input;
mod input_values;
mod many;
mod pack;
mod pyyaml;
mod render;
mod repository;
mod sandbox;
mod topologies;
mod type_hints;
mod validate;
#[cfg(target_os = "linux")]
mod writing;

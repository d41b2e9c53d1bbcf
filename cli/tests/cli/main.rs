//! Runs the `toscope` binary as its users do.

mod edit;
mod graph;
mod input;
mod render;
mod sandbox;
mod validate;

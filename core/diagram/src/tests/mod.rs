//! Tests of whole pictures.

mod bundled;
mod classes;
mod corpus;
mod diagrams;
mod export;
mod generated;
mod invariants;
mod network;
mod network_invariants;
mod overlays;
mod shapes;

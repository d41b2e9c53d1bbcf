//! Tests of whole pictures.

mod corpus;
mod diagrams;
mod export;
mod generated;
mod invariants;
mod network;
mod network_invariants;
mod shapes;

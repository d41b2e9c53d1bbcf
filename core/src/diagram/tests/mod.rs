//! Tests of whole pictures.

mod diagrams;
mod export;
mod rules;
mod shapes;

//! Reads the workspace's Rust sources and finds what breaks its architecture.
//!
//! It goes by paths alone. It knows no types, so a method call is no import.

pub mod circles;
pub mod imports;
pub mod layers;
pub mod modules;
mod scope;
pub mod workspace;

#[cfg(test)]
mod tests;

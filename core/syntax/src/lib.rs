//! The dialects of TOSCA, their grammar and their built-in profiles.

pub mod dialect;
pub mod grammar;

//! Edits through the public API: worked examples, generated documents and real files.

mod corpus;
pub mod details;
mod dotted;
mod examples;
mod generated;
mod nested;
mod paths;
mod types;
mod types_corpus;

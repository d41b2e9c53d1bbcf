//! Adding, connecting and removing nodes: worked examples, generated documents and real files.

mod cloudify;
mod corpus;
mod examples;
mod generated;
mod model;
mod ports;
mod targets;

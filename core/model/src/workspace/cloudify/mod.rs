//! Joins a Cloudify blueprint and the files that it imports into one topology.

mod merge;
mod namespace;

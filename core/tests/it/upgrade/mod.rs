//! Upgrades to TOSCA 1.3 and 2.0.

mod corpus;
mod examples;
mod judge;
mod spellings;

//! The rules of TOSCA, and the analysis that runs them over a workspace.
//!
//! An analysis never fails: any text gives the best model that can be had, and its diagnostics.
//! Nothing here knows of pictures, edits or editors, and no rule looks at a version string.

mod analysis;
mod analyze;
mod checked_imports;
mod fixes;
mod fragments;
mod libraries;
mod ordering;
pub mod overview;
pub mod repository;
mod rules;
mod settings;
mod topologies;
mod topology_list;

pub use analysis::Analysis;
pub use analyze::{analyze, analyze_topology, analyze_with};
pub use fixes::bulk_fix;
pub use rules::{may_map_requirement, may_map_value};
pub use topologies::{NamedTopology, Substitutes, UnknownTopology};

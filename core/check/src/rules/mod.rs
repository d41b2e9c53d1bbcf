//! The rules that a model is checked by, a family to a file.
//!
//! One mistake gives one message: what a check needs and does not know, it does not report.

mod activities;
mod allocation;
mod arrival;
mod artifacts;
mod cloudify;
mod conditions;
mod context;
mod count;
mod counts;
mod data_types;
mod expressions;
mod filters;
mod flow;
mod imports;
mod inputs;
mod interfaces;
mod mapped_members;
mod mappings;
mod matching;
mod members;
mod namespaces;
mod nesting;
mod nfv;
mod onap;
mod operation_hosts;
mod operation_values;
mod passes;
mod policies;
mod profile_types;
mod properties;
mod repositories;
mod requirement_counts;
mod requirements;
mod scalars;
mod sdc_habits;
mod subjects;
mod substitution;
mod targets;
mod templates;
mod tool_types;
mod triggers;
mod type_names;
mod types;
mod valid_types;
mod workflows;

pub(crate) use imports::check_unloaded_imports;
pub use mapped_members::{may_map_requirement, may_map_value};
pub(crate) use nfv::check_flavours;
pub(crate) use passes::{check_matched_topology, check_topology, check_types};

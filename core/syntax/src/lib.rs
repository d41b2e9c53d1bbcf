//! The dialects of TOSCA and their grammar: from the text of one file to its definitions.
//!
//! It knows one file at a time, and looks no name up. Each part uses only those before it:
//! [`keynames`] is the grammar as data, a [`dialect`] chooses from it, [`grammar`] reads by a
//! dialect, the vendors add theirs, and the registry lists them all for the functions here.

pub mod cloudify;
pub mod dialect;
mod function;
pub mod grammar;
pub mod keynames;
mod not_tosca;
pub mod on_demand;
mod parse;
mod read;
mod registry;
mod standard_version;
mod vendors;
mod version_line;

pub use not_tosca::not_tosca;
pub use parse::parse;
pub use read::read;
pub use registry::{
    built_in_facts, dialect_within, dialects, home_of_type, keynames_of, named_profile,
    on_demand_profiles,
};
pub use version_line::{DeclaredVersion, declared_version, version_problem};

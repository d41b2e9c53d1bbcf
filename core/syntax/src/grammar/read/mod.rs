//! The standard's reader: a file for each part of the grammar. No vendor's form is read here.

mod artifact;
mod capability;
mod condition;
mod constraint;
mod fields;
mod file;
mod filter;
mod import;
mod interface;
mod keyname_checks;
mod mapping;
mod named_entry;
mod occurrences;
mod policy;
mod property;
mod reader;
mod requirement;
mod scalar;
mod sections;
mod signature;
mod substitution;
mod template;
mod types;
mod upgrade;
mod values;
mod workflow;

pub use fields::{Fields, RequirementFields};
pub use named_entry::NamedEntry;
pub use reader::{Grammar, Reader, SpecialForms};
pub use upgrade::{constraints_of_1_3, filter_of_1_3};

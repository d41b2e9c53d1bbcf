//! The canonical form of a project: one tree that is the same for all ways to write one meaning.
//!
//! It is read from the YAML, key by key, with the model at hand to resolve names and to type values.
//! So nothing that a file says is lost: a key that has no rule here stays as plain data.

mod across;
mod calls;
mod conditions;
mod default_readers;
mod files;
mod interfaces;
mod mappings;
mod members;
mod policies;
mod project;
mod reader;
mod root;
mod scalar;
mod templates;
mod term;
mod types;
mod untouched;
mod values;
mod workflows;

pub(crate) use default_readers::{DefaultKey, readers_of};
pub(crate) use project::project;
pub(crate) use root::Root;
pub(crate) use term::{Expression, Map, Namespace, Reference, Role, Standing, Term, Value};
pub(crate) use untouched::untouched_nodes;

//! The standard's keynames: one table for each kind of definition, in the order in which its
//! keynames are usually written. No vendor's keyname stands here.

pub(crate) mod docs;
mod file;
mod hints;
mod interfaces;
mod lookup;
mod members;
mod policies;
mod topology;
mod types;
mod workflows;

pub(crate) use lookup::IN_EVERY_DEFINITION;

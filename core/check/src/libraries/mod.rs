//! Keeps other people's faults from failing a template: of the problems in libraries, only those
//! are listed that change the meaning of something that it uses.

mod fold;
mod generated;
mod instances;
mod mentions;
mod relevance;
mod usage;

pub(crate) use fold::fold_libraries;

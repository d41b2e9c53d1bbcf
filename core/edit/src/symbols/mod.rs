//! Where each name is defined and used: those of a topology's parts, of types and of members.

mod calls;
mod cloudify;
mod collect;
mod members;
mod scaling;
mod table;
mod topology;
mod types;

pub(crate) use calls::SNIPPETS;
pub use table::{Definition, Occurrence, SymbolId, Symbols, Usage};

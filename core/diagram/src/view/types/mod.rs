//! The class diagram: types with their members, and lines to what each derives from, holds and needs.

mod build;
mod links;
mod members;
mod selection;

pub(super) use build::{diagram, searchable};
pub use selection::has_type;

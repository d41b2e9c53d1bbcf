//! Writes the named views of a config, and has them follow what they name.

mod follow;
mod write;

pub(crate) use follow::{follow_moves, follow_rename};
pub use write::{with_view, without_view};

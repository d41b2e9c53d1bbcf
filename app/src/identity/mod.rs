//! Keeps a gesture on the item that it was made on, while the text changes under it.
//!
//! TOSCA names the items of a list, and the assignments of one requirement, only by their places.
//! A place means something only in one revision of the text, so it never travels without it.

mod edit_log;
mod input_names;
mod rows;

pub use edit_log::{Change, EditLog, Lost};
pub use input_names::InputNames;
pub use rows::{RowKey, Rows, moved_to};

use crate::protocol::Revision;

/// Something that was shown, or asked for, about one revision of the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seen<T> {
    pub revision: Revision,
    pub value: T,
}

impl<T> Seen<T> {
    /// A part of it, or something else of the same revision.
    pub fn map<U>(&self, part: impl FnOnce(&T) -> U) -> Seen<U> {
        Seen { revision: self.revision, value: part(&self.value) }
    }

    pub fn find<U>(&self, part: impl FnOnce(&T) -> Option<U>) -> Option<Seen<U>> {
        Some(Seen { revision: self.revision, value: part(&self.value)? })
    }
}

#[cfg(test)]
mod tests;

//! Keeps an intent on the item that it was made for, while the text changes under it.
//!
//! TOSCA names the items of a list, and the assignments of one requirement, only by their places.
//! A place means something only in one revision of the text, so it never travels without it.

mod edit_log;
mod input_rename;
mod row_keys;

pub use edit_log::{EditLog, LogEntry, RebaseError};
pub use input_rename::InputRenameDetector;
pub use row_keys::{RowKey, Rows, moved_to};

use crate::protocol::Revision;

/// Something that was shown, or asked for, about one revision of the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Versioned<T> {
    pub revision: Revision,
    pub value: T,
}

impl<T> Versioned<T> {
    /// A part of it, or something else of the same revision.
    pub fn map<U>(&self, part: impl FnOnce(&T) -> U) -> Versioned<U> {
        Versioned { revision: self.revision, value: part(&self.value) }
    }

    pub fn find<U>(&self, part: impl FnOnce(&T) -> Option<U>) -> Option<Versioned<U>> {
        Some(Versioned { revision: self.revision, value: part(&self.value)? })
    }
}

#[cfg(test)]
mod tests;

//! Keeps edits and forms to the entry file, whose topology is the one that an analysis has.

use toscope_base::ItemPath;
use toscope_model::types::Types;

use crate::refusal::Refusal;

/// Whether `path` names no file, or names the entry file.
pub fn is_in_entry_file(types: &Types, path: &ItemPath) -> bool {
    path.file().is_none_or(|file| file == types.graph().entry().source.path())
}

pub(crate) fn must_be_in_entry_file(types: &Types, path: &ItemPath) -> Result<(), Refusal> {
    if is_in_entry_file(types, path) {
        return Ok(());
    }
    Err(Refusal::new(format!("{path} is not in the entry file"))
        .hint("analyse that file to edit it"))
}

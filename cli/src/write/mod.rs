//! Writes files so that nothing is lost: not the old content if writing fails, not what else a
//! file is (its owner, attributes and links), and not another run's edit.

mod attributes;
mod content;
mod identity;
mod links;
mod lock;
mod repack;
mod replacement;
mod signals;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub use content::Content;
pub use identity::is_same_file;
pub use links::{links_from, make_link};
pub use lock::Locks;
pub use repack::repack;
pub use signals::defer as defer_signals;

use crate::outcome::Failure;
use links::folder_of;
use replacement::Replacement;

/// What the file at `path` is to hold.
pub struct NewContent {
    pub path: PathBuf,
    pub content: Content,
}

/// Writes all of the files, or leaves all as they were. Ctrl+C takes effect after that.
pub fn write_files(files: &[NewContent]) -> Result<(), Failure> {
    let failure = |path: &Path, error| {
        Failure::io(if path.exists() { "replace" } else { "write" }, path, &error)
    };
    let _deferred = signals::defer();
    let mut replacements = Vec::new();
    for NewContent { path, content } in files {
        let prepared = links_from(path)
            .and_then(|links| Replacement::prepare(links.last().unwrap_or(path), content));
        replacements.push(prepared.map_err(|error| failure(path, error))?);
    }
    for (index, file) in files.iter().enumerate() {
        let Err(error) = replacements[index].commit() else { continue };
        let Failure(mut message) = failure(&file.path, error);
        for (replacement, file) in replacements[..=index].iter_mut().zip(files) {
            if replacement.undo().is_err() {
                message += &format!("; `{}` could not be restored", file.path.display());
            }
        }
        return Err(Failure(message));
    }
    Ok(())
}

/// A file without a name for what is to become `path`, which may be larger than memory or `/tmp`.
pub fn temporary_beside(path: &Path) -> io::Result<File> {
    tempfile::tempfile_in(folder_of(path)).or_else(|_| tempfile::tempfile())
}

/// For `-o`, which may also name a device, a pipe or an open descriptor such as `/dev/stdout`.
pub fn write_output(path: &Path, bytes: Vec<u8>) -> Result<(), Failure> {
    let is_descriptor = |link: &PathBuf| {
        let folder = fs::canonicalize(folder_of(link));
        folder.is_ok_and(|it| it.starts_with("/proc") || it.starts_with("/dev/fd"))
    };
    let is_stream = fs::metadata(path).is_ok_and(|it| !it.is_file())
        || links_from(path).is_ok_and(|links| links.iter().any(is_descriptor));
    if is_stream {
        fs::write(path, bytes).map_err(|error| Failure::io("write", path, &error))
    } else {
        write_files(&[NewContent { path: path.into(), content: Content::Bytes(bytes) }])
    }
}

//! A package's files, as verifying and renewing their digests sees them.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use toscope_base::source::SourceFile;
use toscope_yaml::Document;

use crate::archive::Algorithm;

/// The contents of a package's files, by their paths from its root.
pub(crate) trait PackageFiles {
    fn text(&mut self, path: &str) -> ReadResult<Arc<SourceFile>>;
    /// Of a file that [`text`](Self::text) has given.
    fn document(&mut self, source: &SourceFile) -> Arc<Document>;
    /// In lower-case hexadecimal.
    fn digest(&mut self, path: &str, algorithm: Algorithm) -> ReadResult<String>;
}

pub(crate) enum ReadResult<T> {
    Found(T),
    /// The host has yet to read the file.
    Pending,
    /// The host could not read it.
    Unreadable,
    /// The same, for an error in the archive that is reported as such.
    Damaged,
}

impl<T> ReadResult<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> ReadResult<U> {
        match self {
            Self::Found(it) => ReadResult::Found(change(it)),
            Self::Pending => ReadResult::Pending,
            Self::Unreadable => ReadResult::Unreadable,
            Self::Damaged => ReadResult::Damaged,
        }
    }
}

/// What has become of a package's files since it was opened or saved.
#[derive(Default)]
pub(crate) struct Changes {
    /// Those that are new, or have other bytes.
    pub changed: FxHashSet<String>,
    pub removed: FxHashSet<String>,
}

//! The digests that a package declares for its own files: in `TOSCA.meta`, in manifests (ETSI GS
//! NFV-SOL 004, sections 4.3.2 and 5.3) and in the `checksum` of artifacts.
//!
//! Large files never come here. A host is told which it must read, and hands back their digests.

mod algorithm;
mod checksum;
mod declared;
mod manifest;
mod references;
mod renew;
mod signature;
mod verify;

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub use algorithm::Algorithm;
pub(crate) use algorithm::Hashers;
pub(crate) use references::FileReferences;
pub use renew::{Renewal, RenewedFile};

use toscope_base::source::SourceFile;
use toscope_yaml::Document;

/// The contents of a package's files, by their paths from its root.
pub trait PackageFiles {
    fn text(&mut self, path: &str) -> ReadResult<Arc<SourceFile>>;
    /// Of a file that [`text`](Self::text) has given.
    fn document(&mut self, source: &SourceFile) -> Arc<Document>;
    /// In lower-case hexadecimal.
    fn digest(&mut self, path: &str, algorithm: Algorithm) -> ReadResult<String>;
}

pub enum ReadResult<T> {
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
pub struct Changes {
    /// Those that are new, or have other bytes.
    pub changed: FxHashSet<String>,
    pub removed: FxHashSet<String>,
}

/// A file that the host is asked to read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DigestRequest {
    pub path: String,
    /// Such as `SHA-256`. Without one, the file is a manifest and its text is wanted.
    pub algorithm: Option<String>,
}

/// The host's response to a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DigestResponse {
    pub request: DigestRequest,
    /// In lower-case hexadecimal; `None` if the file cannot be read as was wanted.
    pub digest: Option<String>,
}

impl DigestRequest {
    pub(crate) fn new(path: &str, algorithm: Option<Algorithm>) -> Self {
        Self { path: path.into(), algorithm: algorithm.map(|it| it.name().into()) }
    }
}

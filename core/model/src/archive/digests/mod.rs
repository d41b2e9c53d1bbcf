//! The digests that a package states of its own files: in `TOSCA.meta`, in manifests (ETSI GS
//! NFV-SOL 004, sections 4.3.2 and 5.3) and in the `checksum` of artifacts.
//!
//! Large files never come here. A host is told which it must read, and hands back their digests.

mod algorithm;
mod checksum;
mod claims;
mod manifest;
mod renew;
mod signature;
mod stated;
mod verify;

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub use algorithm::Algorithm;
pub(crate) use algorithm::Hashers;
pub(crate) use claims::Claims;
pub use renew::{Renewal, Renewed};

use toscope_base::source::SourceFile;
use toscope_yaml::Document;

/// The contents of a package's files, by their paths from its root.
pub trait Contents {
    fn text(&mut self, path: &str) -> Lookup<Arc<SourceFile>>;
    /// Of a file that [`text`](Self::text) has given.
    fn document(&mut self, source: &SourceFile) -> Arc<Document>;
    /// In lower-case hexadecimal.
    fn digest(&mut self, path: &str, algorithm: Algorithm) -> Lookup<String>;
}

pub enum Lookup<T> {
    Found(T),
    /// The host has yet to read the file.
    Pending,
    /// It has tried, in vain.
    Unreadable,
    /// The same, for a fault of the archive that is reported as such.
    Damaged,
}

impl<T> Lookup<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Lookup<U> {
        match self {
            Self::Found(it) => Lookup::Found(change(it)),
            Self::Pending => Lookup::Pending,
            Self::Unreadable => Lookup::Unreadable,
            Self::Damaged => Lookup::Damaged,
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
pub struct Unread {
    pub path: String,
    /// Such as `SHA-256`. Without one, the file is a manifest and its text is wanted.
    pub algorithm: Option<String>,
}

/// The host's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub wanted: Unread,
    /// In lower-case hexadecimal; `None` if the file cannot be read as was wanted.
    pub digest: Option<String>,
}

impl Unread {
    pub(crate) fn new(path: &str, algorithm: Option<Algorithm>) -> Self {
        Self { path: path.into(), algorithm: algorithm.map(|it| it.name().into()) }
    }
}

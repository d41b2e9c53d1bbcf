//! Asks the host for the digest of a file whose bytes only it has.

use serde::{Deserialize, Serialize};

use crate::archive::Algorithm;

/// A file that the host is asked to read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DigestRequest {
    pub path: String,
    /// Such as `SHA-256`. Without one, the file is a manifest and its text is wanted.
    pub algorithm: Option<String>,
}

impl DigestRequest {
    pub(crate) fn new(path: &str, algorithm: Option<Algorithm>) -> Self {
        Self { path: path.into(), algorithm: algorithm.map(|it| it.name().into()) }
    }
}

/// The host's response to a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DigestResponse {
    pub request: DigestRequest,
    /// In lower-case hexadecimal; `None` if the file cannot be read as was wanted.
    pub digest: Option<String>,
}

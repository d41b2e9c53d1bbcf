//! What only the host knows of a project's files.

use serde::{Deserialize, Serialize};

use super::location;
use crate::archive::EntryProblems;
use crate::archive::digests::DigestResponse;

/// How a project's files stand since it was opened or saved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileStates {
    /// Those that are new or have other bytes than when the project was opened or saved.
    pub changed: Vec<String>,
    /// Those that it had then, and has no more.
    pub removed: Vec<String>,
    /// The path and the encoding of each text that is not saved as UTF-8. The host is asked
    /// for the digests of these.
    pub encodings: Vec<(String, String)>,
    /// The URL of each fetched file that was redirected, and the URL that it came from in the end.
    pub redirects: Vec<(String, String)>,
    pub digest_responses: Vec<DigestResponse>,
    /// Of the packed archive that it came from; `None` until the host has been through that.
    pub entry_problems: Option<EntryProblems>,
}

impl FileStates {
    /// Where the file at `url` came from (RFC 3986, section 5.1.3). That is never a local file.
    pub(super) fn final_url<'a>(&'a self, url: &'a str) -> &'a str {
        let redirect = self.redirects.iter().find(|(from, to)| from == url && location::is_url(to));
        redirect.map_or(url, |(_, to)| to)
    }

    pub(super) fn encoding(&self, path: &str) -> Option<&str> {
        self.encodings.iter().find(|(it, _)| it == path).map(|(_, name)| &**name)
    }
}

//! A CSAR, packed or unpacked.

use std::io::{self, Read, Seek};

use toscope_model::archive;

/// The entries of a CSAR, to be given to [`Workspace::set_archive`](crate::Workspace::set_archive).
#[derive(Debug, Default)]
pub struct Archive(pub(crate) archive::Archive);

impl Archive {
    /// Reads a zip, tar or tar.gz file. Only its text entries are kept; the others stream by, to be
    /// verified. Whatever is wrong with it is reported when it is analysed.
    pub fn read(reader: impl Read + Seek) -> Self {
        Self(archive::Archive::read(reader))
    }

    /// Takes the files of an unpacked archive, with bytes for those that [`is_text`](Self::is_text).
    pub fn from_entries(entries: impl IntoIterator<Item = (String, Option<Vec<u8>>)>) -> Self {
        Self(archive::Archive::from_entries(entries))
    }

    /// Lets an archive from [`from_entries`](Self::from_entries) stream the files that it has a
    /// digest of, so that they can be verified. `open` is given the name of an entry.
    pub fn read_digests<R: Read>(&mut self, open: impl FnMut(&str) -> io::Result<R>) {
        self.0.read_digests(open);
    }

    /// Whether a file of this name may hold definitions or a manifest, so that its bytes are needed.
    pub fn is_text(path: &str) -> bool {
        archive::Archive::is_text(path)
    }

    /// Whether a file is meant to be an archive, by its name or its first 512 bytes.
    pub fn looks_like(path: &str, first_bytes: &[u8]) -> bool {
        archive::Archive::looks_like(path, first_bytes)
    }
}

/// For the layers below this crate, whose API may change in any release.
impl From<archive::Archive> for Archive {
    fn from(archive: archive::Archive) -> Self {
        Self(archive)
    }
}

/// For the layers below this crate, whose API may change in any release.
impl AsRef<archive::Archive> for Archive {
    fn as_ref(&self) -> &archive::Archive {
        &self.0
    }
}

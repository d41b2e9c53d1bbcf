//! Tells the format of a packed archive, and reads it.

use std::io::{Read, Seek};

use super::stream::head_of;
use super::{Archive, gzip, path, untar, unzip};

impl Archive {
    /// Reads a zip, tar or tar.gz file. Only its text entries are kept; the others stream by, to be
    /// verified. Whatever is wrong with it is reported when it is analysed.
    pub fn read(reader: impl Read + Seek) -> Self {
        Self::read_hashing(reader, false)
    }

    /// If it `hashes_all`, [`sha256`](Self::sha256) knows every file.
    pub fn read_hashing(mut reader: impl Read + Seek, hashes_all: bool) -> Self {
        let archive = head_of(&mut reader).and_then(|head| {
            if gzip::is_gzip(&head) || untar::is_tar(&head) {
                untar::read(&mut reader, gzip::is_gzip(&head), hashes_all)
            } else {
                unzip::read(&mut reader, hashes_all)
            }
        });
        Self { packed: true, ..archive.unwrap_or_else(Self::failed) }
    }

    /// Whether a file is meant to be an archive, by its name or its first 512 bytes.
    pub fn looks_like(path: &str, first_bytes: &[u8]) -> bool {
        path::has_extension(path, &["csar", "zip", "tar", "tgz", "gz"])
            || gzip::is_gzip(first_bytes)
            || untar::is_tar(first_bytes)
            || matches!(first_bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
    }
}

//! Reads the bytes of a packed archive: its start, and no more of it than is allowed.

use std::cell::Cell;
use std::io::{self, Read, Seek};

use super::error::ArchiveError;

pub(super) trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

/// Enough to tell the kind of an archive by.
pub(super) fn head(reader: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    reader.take(512).read_to_end(&mut head)?;
    Ok(head)
}

pub(super) fn head_of(reader: &mut dyn ReadSeek) -> Result<Vec<u8>, ArchiveError> {
    let head = reader.rewind().and_then(|()| head(reader));
    head.map_err(|error| ArchiveError::new(format!("the archive cannot be read: {error}")))
}

/// Fails when more is read than has been allowed.
pub(super) struct LimitedReader<'a> {
    pub reader: &'a mut dyn Read,
    pub allowed: &'a Cell<u64>,
}

impl Read for LimitedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        let left = self.allowed.get().checked_sub(count as u64);
        self.allowed.set(left.ok_or(io::ErrorKind::InvalidData)?);
        Ok(count)
    }
}

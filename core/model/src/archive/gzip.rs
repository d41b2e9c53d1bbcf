//! Unpacks gzip as `gzip -d` does: member after member, and not what pads the file after the last.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

const MARK: [u8; 2] = [0x1f, 0x8b];

pub(super) fn is_gzip(head: &[u8]) -> bool {
    head.starts_with(&MARK)
}

/// The library's own reader of several members takes padding for damage.
pub(super) struct MultiMemberDecoder<R>(Option<GzDecoder<R>>);

impl<R: BufRead> MultiMemberDecoder<R> {
    pub fn new(reader: R) -> Self {
        Self(Some(GzDecoder::new(reader)))
    }
}

impl<R: BufRead> Read for MultiMemberDecoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = member.get_mut().fill_buf()?.first() == MARK.first();
            self.0 = self.0.take().filter(|_| has_more).map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
    }
}

//! The list at the end of a zip file, byte for byte (APPNOTE.TXT, sections 4.3.7 to 4.3.16).
//!
//! The zip library shows only the last of two entries of one name, and its copy of an entry loses
//! the type, the owner and the exact date.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use toscope_base::limits;

/// The placeholder for a number that stands in the zip64 field instead.
pub(super) const IN_ZIP64: u64 = u32::MAX as u64;

/// An entry's header, in the list or before its data.
pub(super) struct Header {
    pub bytes: Vec<u8>,
    layout: &'static Layout,
}

/// Where its fields start.
struct Layout {
    mark: &'static [u8],
    size: usize,
    flags: usize,
    /// Those of the name, the extra fields and the comment.
    lengths: &'static [usize],
    /// In the order of [`Number`].
    numbers: &'static [usize],
}

const LOCAL: Layout =
    Layout { mark: b"PK\x03\x04", size: 30, flags: 6, lengths: &[26, 28], numbers: &[22, 18] };
const LISTED: Layout = Layout {
    mark: b"PK\x01\x02",
    size: 46,
    flags: 8,
    lengths: &[28, 30, 32],
    numbers: &[24, 20, 42],
};

/// In the order that they have in the zip64 field.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Size,
    PackedSize,
    Offset,
}

/// The headers from `start` on, of which there may be one more than the limit. `reader` is left
/// after the last.
pub(super) fn list(reader: &mut (impl Read + Seek), start: u64) -> io::Result<Vec<Header>> {
    reader.seek(SeekFrom::Start(start))?;
    let mut headers = Vec::new();
    while headers.len() <= limits::ARCHIVE_ENTRIES {
        let Some(header) = Header::read(reader, &LISTED)? else { break };
        headers.push(header);
    }
    reader.seek(SeekFrom::Start(
        start + headers.iter().map(|it| it.bytes.len() as u64).sum::<u64>(),
    ))?;
    Ok(headers)
}

impl Header {
    pub fn local(reader: &mut impl Read) -> io::Result<Self> {
        Self::read(reader, &LOCAL)?.ok_or_else(damaged)
    }

    fn read(reader: &mut impl Read, layout: &'static Layout) -> io::Result<Option<Self>> {
        let mut bytes = Vec::new();
        reader.take(layout.size as u64).read_to_end(&mut bytes)?;
        if bytes.len() < layout.size || !bytes.starts_with(layout.mark) {
            return Ok(None);
        }
        let mut header = Self { bytes, layout };
        header.bytes.resize(header.part(layout.lengths.len() - 1).end, 0);
        reader.read_exact(&mut header.bytes[layout.size..])?;
        Ok(Some(header))
    }

    pub fn name(&self) -> &[u8] {
        &self.bytes[self.part(0)]
    }

    /// In other encodings, that byte may be half of a letter.
    pub fn use_slashes(&mut self) {
        if let Ok(name) = str::from_utf8(self.name()).map(|name| name.replace('\\', "/")) {
            let range = self.part(0);
            self.bytes[range].copy_from_slice(name.as_bytes());
        }
    }

    /// For new data, which no descriptor follows.
    pub fn describe(&mut self, checksum: u32, size: usize, packed_size: usize) -> io::Result<()> {
        let flags = self.layout.flags;
        self.bytes[flags] &= !0b1000;
        write(&mut self.bytes, flags + 8..flags + 12, checksum.into())?;
        self.change(Number::Size, |_| size as u64)?;
        self.change(Number::PackedSize, |_| packed_size as u64)
    }

    pub fn change(&mut self, number: Number, new: impl FnOnce(u64) -> u64) -> io::Result<()> {
        let place = self.place(number)?;
        let value = new(read(&self.bytes, place.clone())?);
        write(&mut self.bytes, place, value)
    }

    fn place(&self, number: Number) -> io::Result<Range<usize>> {
        let is_moved =
            |at: &&usize| read(&self.bytes, **at..**at + 4).is_ok_and(|it| it == IN_ZIP64);
        let at = &self.layout.numbers[number as usize];
        if !is_moved(&at) {
            return Ok(*at..at + 4);
        }
        let before = self.layout.numbers[..number as usize].iter().filter(is_moved).count();
        let mut field = self.part(1).start;
        while read(&self.bytes, field..field + 2)? != 1 {
            field += 4 + read(&self.bytes, field + 2..field + 4)? as usize;
        }
        let start = field + 4 + 8 * before;
        Ok(start..start + 8)
    }

    /// Of the parts whose length varies.
    fn part(&self, index: usize) -> Range<usize> {
        let length =
            |&at: &usize| usize::from(u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]]));
        let start =
            self.layout.size + self.layout.lengths[..index].iter().map(length).sum::<usize>();
        start..start + length(&self.layout.lengths[index])
    }
}

pub(super) fn read(bytes: &[u8], place: Range<usize>) -> io::Result<u64> {
    let bytes = bytes.get(place).ok_or_else(damaged)?;
    Ok(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

pub(super) fn write(bytes: &mut [u8], place: Range<usize>, number: u64) -> io::Result<()> {
    let bytes = bytes.get_mut(place).ok_or_else(damaged)?;
    if bytes.len() < 8 && number > IN_ZIP64 {
        return Err(io::Error::other("it would grow past 4 GB, which takes packing it anew"));
    }
    bytes.copy_from_slice(&number.to_le_bytes()[..bytes.len()]);
    Ok(())
}

pub(super) fn damaged() -> io::Error {
    io::Error::other("the zip archive is damaged")
}

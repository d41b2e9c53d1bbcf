//! Lists a tar file, plain or compressed by gzip, and keeps its text entries (2.0, 17.1.1.1).

use std::cell::Cell;
use std::io::{self, Read};

use flate2::read::GzDecoder;
use tar::{Entry, EntryType};

use super::{Archive, Builder, Fault, check_count, path};
use crate::limits;

/// A tar file has no list of its entries, so all of it has to be unpacked to find them.
const UNPACKED_BYTES: u64 = 4_000_000_000;
/// Of the headers before one entry, which the library holds in memory however long they are.
const HEADER_BYTES: u64 = 100_000;
/// Of the empty blocks with which tar fills its last record.
const PADDING_BYTES: u64 = 1_000_000;
const BLOCK: u64 = 512;

pub(super) fn is_tar(head: &[u8]) -> bool {
    // POSIX has the first mark, GNU the second.
    let mark = head.get(257..).unwrap_or_default();
    mark.starts_with(b"ustar\0") || mark.starts_with(b"ustar  \0")
}

pub(super) fn is_gzip(head: &[u8]) -> bool {
    head.starts_with(&[0x1f, 0x8b])
}

pub(super) fn read_gzip(reader: &mut dyn Read, builder: &mut Builder) -> Result<(), Fault> {
    let mut unpacked = GzDecoder::new(reader);
    let head = super::head(&mut unpacked).map_err(damaged)?;
    if !is_tar(&head) {
        return Err(Fault::new("this gzip file holds no tar archive").hint(super::KINDS_HINT));
    }
    read(&mut head.chain(unpacked), builder)
}

pub(super) fn read(reader: &mut dyn Read, builder: &mut Builder) -> Result<(), Fault> {
    let allowed = Cell::new(HEADER_BYTES);
    let mut tar = tar::Archive::new(Metered { reader: &mut *reader, allowed: &allowed });
    let mut unpacked = 0_u64;
    for (index, entry) in tar.entries().map_err(damaged)?.enumerate() {
        let mut entry = entry.map_err(damaged)?;
        check_count(index + 1)?;
        unpacked = unpacked.saturating_add(entry.size());
        if unpacked > UNPACKED_BYTES {
            return Err(Fault::limit("the tar archive unpacks to more than the limit of 4 GB")
                .hint("a zip archive has no such limit"));
        }
        allowed.set(entry.size() + BLOCK);
        add(&mut entry, builder)?;
        io::copy(&mut entry, &mut io::sink()).map_err(damaged)?;
        allowed.set(HEADER_BYTES);
    }
    // A file that was cut between two entries lacks the empty blocks at its end, and gzip's
    // checksum comes after those.
    match io::copy(&mut reader.take(PADDING_BYTES), &mut io::sink()) {
        Ok(rest) if rest >= BLOCK => Ok(()),
        _ => Err(damaged(())),
    }
}

fn add(entry: &mut Entry<impl Read>, builder: &mut Builder) -> Result<(), Fault> {
    let kind = entry.header().entry_type();
    let mut name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
    if kind.is_dir() && !name.ends_with('/') {
        name.push('/');
    }
    if kind.is_pax_global_extensions() {
        return Ok(());
    }
    let Some(path) = builder.admit(&name) else { return Ok(()) };
    match kind {
        EntryType::Symlink => builder.skip_link(&name),
        // Of several names of one file, tar stores the bytes under the first only.
        EntryType::Link => {
            let first = entry.link_name_bytes().unwrap_or_default();
            let first = path::normalize(&String::from_utf8_lossy(&first));
            match first.and_then(|first| builder.archive.entries.get(&first).cloned()) {
                Some(bytes) => builder.add(path, bytes)?,
                None => builder.skip(&name, "is a link to a file that the archive lacks"),
            }
        }
        EntryType::Char | EntryType::Block | EntryType::Fifo => {
            builder.skip(&name, "is not a regular file");
        }
        _ if Archive::is_text(&path) => {
            let mut bytes = Vec::new();
            entry.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
            bytes.shrink_to_fit();
            builder.add(path, Some(bytes))?;
        }
        _ => builder.add(path, None)?,
    }
    Ok(())
}

fn damaged<E>(_: E) -> Fault {
    Fault::new("the tar archive is cut short or damaged").hint("download or pack it again")
}

/// Fails when more is read than has been allowed.
struct Metered<'a> {
    reader: &'a mut dyn Read,
    allowed: &'a Cell<u64>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        let left = self.allowed.get().checked_sub(count as u64);
        self.allowed.set(left.ok_or(io::ErrorKind::InvalidData)?);
        Ok(count)
    }
}

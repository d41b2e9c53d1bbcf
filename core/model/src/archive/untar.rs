//! Lists a tar file, plain or compressed by gzip, and keeps its text entries (2.0, 17.1.1.1).

use std::cell::Cell;
use std::io::{self, BufReader, Read};

use tar::{Entry, EntryType};
use toscope_base::limits;

use super::builder::{Builder, check_count};
use super::error::{ArchiveError, KINDS_HINT};
use super::stream::{LimitedReader, ReadSeek, head};
use super::{Archive, gzip, path};

/// A tar file has no list of its entries, so all of it has to be unpacked to find them.
pub(super) const UNPACKED_BYTES: u64 = 4_000_000_000;
/// Of the headers before one entry, which the library holds in memory however long they are.
const HEADER_BYTES: u64 = 100_000;
/// Of the empty blocks with which tar fills its last record.
const PADDING_BYTES: u64 = 1_000_000;
const BLOCK: u64 = 512;

pub(super) fn is_tar(head: &[u8]) -> bool {
    // POSIX has the first magic value, GNU the second.
    let mark = head.get(257..).unwrap_or_default();
    mark.starts_with(b"ustar\0") || mark.starts_with(b"ustar  \0")
}

pub(super) fn read(
    reader: &mut dyn ReadSeek,
    is_gzip: bool,
    hashes_all: bool,
) -> Result<Archive, ArchiveError> {
    let mut builder = Builder::default();
    list(&mut unpacked(reader, is_gzip)?, &mut builder)?;
    let mut archive = Archive { hashes_all, ..builder.finish() };
    let mut outcome = Ok(());
    archive.hash_entries(|pass| {
        if !pass.is_empty() && outcome.is_ok() {
            outcome = unpacked(reader, is_gzip).and_then(|mut tar| {
                visit(&mut tar, |entry| {
                    let name = path::normalize(&String::from_utf8_lossy(&entry.path_bytes()));
                    match name.filter(|_| !entry.header().entry_type().is_hard_link()) {
                        Some(name) if pass.wants(&name) => pass.take(&name, entry).map_err(damaged),
                        _ => Ok(()),
                    }
                })
            });
        }
    });
    outcome.map(|()| archive)
}

/// The tar file, from its start.
fn unpacked(reader: &mut dyn ReadSeek, is_gzip: bool) -> Result<Box<dyn Read + '_>, ArchiveError> {
    reader.rewind().map_err(damaged)?;
    if !is_gzip {
        return Ok(Box::new(reader));
    }
    let mut unpacked = gzip::MultiMemberDecoder::new(BufReader::new(reader));
    let head = head(&mut unpacked).map_err(damaged)?;
    if !is_tar(&head) {
        return Err(ArchiveError::new("this gzip file holds no tar archive").hint(KINDS_HINT));
    }
    Ok(Box::new(io::Cursor::new(head).chain(unpacked)))
}

pub(super) fn list(reader: &mut dyn Read, builder: &mut Builder) -> Result<(), ArchiveError> {
    visit(reader, |entry| add(entry, builder))
}

fn visit(
    reader: &mut dyn Read,
    mut take: impl FnMut(&mut Entry<LimitedReader>) -> Result<(), ArchiveError>,
) -> Result<(), ArchiveError> {
    let allowed = Cell::new(HEADER_BYTES);
    let mut tar = tar::Archive::new(LimitedReader { reader: &mut *reader, allowed: &allowed });
    let mut unpacked = 0_u64;
    for (index, entry) in tar.entries().map_err(damaged)?.enumerate() {
        let mut entry = entry.map_err(damaged)?;
        check_count(index + 1)?;
        unpacked = unpacked.saturating_add(entry.size());
        if unpacked > UNPACKED_BYTES {
            return Err(ArchiveError::limit(
                "the tar archive unpacks to more than the limit of 4 GB",
            )
            .hint("a zip archive has no such limit"));
        }
        allowed.set(entry.size() + BLOCK);
        take(&mut entry)?;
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

fn add(entry: &mut Entry<impl Read>, builder: &mut Builder) -> Result<(), ArchiveError> {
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
            let entries = &builder.archive.entries;
            match first.and_then(|first| Some((entries.get(&first)?.clone(), first))) {
                // A file that was given to tar twice.
                Some((_, first)) if first == path => {}
                Some((bytes, first)) => {
                    builder.archive.links.insert(path.clone(), first);
                    builder.add(path, bytes)?;
                }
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
        _ => {
            if builder.wants_image(&path, entry.size()) {
                builder.add_image(&path, entry);
            }
            builder.add(path, None)?;
        }
    }
    Ok(())
}

fn damaged<E>(_: E) -> ArchiveError {
    ArchiveError::new("the tar archive is cut short or damaged").hint("download or pack it again")
}

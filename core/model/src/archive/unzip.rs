//! Lists a zip file, unpacks its text entries, and checks the others as they stream by.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io::{self, Cursor, Read};

use toscope_base::diagnostic::excerpt;
use toscope_base::limits;
use zip::read::ZipFile;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::builder::{Builder, check_count};
use super::error::{ArchiveError, KINDS_HINT};
use super::hashing::ReadPass;
use super::stream::{LimitedReader, ReadSeek, head_of};
use super::{Archive, path, zip_directory};

type Zip<'a, 'b> = ZipArchive<&'a mut (dyn ReadSeek + 'b)>;

/// Of a zip file that only wraps a CSAR, as one with a signature does (ETSI GS NFV-SOL 004, section
/// 5.1), this gives the CSAR.
pub(super) fn read(reader: &mut dyn ReadSeek, hashes_all: bool) -> Result<Archive, ArchiveError> {
    let mut outer = Archive { hashes_all, ..list(reader)? };
    let Some(inner) = outer.wrapped_csar() else {
        return check(reader, &mut outer).map(|()| outer);
    };
    let name = format!("{}{inner}", outer.wrapper);
    let read_inner = |reader: &mut dyn ReadSeek| {
        let mut inner = Archive { hashes_all, ..list(reader)? };
        check(reader, &mut inner).map(|()| inner)
    };
    let mut zip = Zip::new(&mut *reader).map_err(|_| ArchiveError::damaged(&name))?;
    let index = index_of(&mut zip, &name).map_err(|_| ArchiveError::damaged(&name))?;
    let entry = zip.by_index_raw(index).map_err(|_| ArchiveError::damaged(&name))?;
    let (is_stored, size) = (entry.compression() == CompressionMethod::Stored, entry.size());
    is_readable(&entry, &name)?;
    drop(entry);
    let inner = if is_stored {
        read_inner(&mut zip.by_index_seek(index).map_err(|_| ArchiveError::damaged(&name))?)?
    } else if size > limits::WRAPPED_BYTES {
        return Err(ArchiveError::limit("the CSAR in this zip is larger than the limit of 1 GB")
            .hint(format!("unpack the zip, and open `{}`", excerpt(&name, 120))));
    } else {
        let bytes = unpack_inner(reader, &name).map_err(|_| ArchiveError::damaged(&name))?;
        read_inner(&mut Cursor::new(bytes))?
    };
    let signature = outer.paths().find(|path| path::has_extension(path, &path::SIGNATURES));
    let mut inner =
        Archive { outer_signature: signature.map(Into::into), inner_name: Some(name), ..inner };
    inner.entry_problems.duplicates.append(&mut outer.entry_problems.duplicates);
    Ok(inner)
}

/// The CSAR that a zip file wraps.
pub(super) fn unpack_inner(reader: &mut dyn ReadSeek, name: &str) -> io::Result<Vec<u8>> {
    let mut zip = ZipArchive::new(reader)?;
    let index = index_of(&mut zip, name)?;
    let bytes = inflate(&mut zip, index, limits::WRAPPED_BYTES)?;
    match bytes.len() as u64 > limits::WRAPPED_BYTES {
        true => Err(io::Error::other("the CSAR in it is larger than the limit of 1 GB")),
        false => Ok(bytes),
    }
}

/// Many tools write UTF-8 names without the flag that says so.
pub(super) fn name_of(entry: &ZipFile<impl Read>) -> String {
    str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).to_owned()
}

fn list(reader: &mut dyn ReadSeek) -> Result<Archive, ArchiveError> {
    let head = &head_of(reader)?;
    let mut zip = ZipArchive::new(&mut *reader).map_err(|_| not_a_zip(head))?;
    // The end of a file that was cut short may be a whole zip that was stored in it.
    if head.starts_with(b"PK\x03\x04") && zip.offset() > 0 {
        return Err(not_a_zip(head));
    }
    check_count(zip.len())?;
    let mut builder = Builder::default();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|_| not_a_zip(head))?;
        let name = name_of(&entry);
        let Some(path) = builder.admit(&name) else { continue };
        if entry.is_symlink() {
            builder.skip_link(&name);
        } else if !Archive::is_text(&path) {
            let is_wanted = builder.wants_image(&path, entry.size());
            drop(entry);
            if is_wanted && let Ok(entry) = zip.by_index(index) {
                builder.add_image(&path, entry);
            }
            builder.add(path, None)?;
        } else {
            is_readable(&entry, &path)?;
            drop(entry);
            let bytes = inflate(&mut zip, index, limits::FILE_BYTES as u64);
            let bytes = bytes.map_err(|_| ArchiveError::damaged(&path))?;
            builder.add(path, Some(bytes))?;
        }
    }
    let start = zip.central_directory_start();
    let headers = zip_directory::list(&mut &mut *reader, start).map_err(|_| not_a_zip(head))?;
    check_count(headers.len())?;
    let mut seen = BTreeSet::new();
    for header in headers.iter().filter(|header| !seen.insert(header.name())) {
        if let Some(path) = builder.admit(&String::from_utf8_lossy(header.name())) {
            builder.note_duplicate(path);
        }
    }
    Ok(builder.finish())
}

/// Reads what was not unpacked, for its CRC and its digests.
fn check(reader: &mut dyn ReadSeek, archive: &mut Archive) -> Result<(), ArchiveError> {
    let size = reader.seek(io::SeekFrom::End(0)).unwrap_or_default();
    let mut zip = ZipArchive::new(reader).map_err(|_| not_a_zip(b"PK"))?;
    let (mut opaque, mut unpacked) = (Vec::new(), 0_u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|_| not_a_zip(b"PK"))?;
        let name = path::normalize(&name_of(&entry)).unwrap_or_default();
        let path = name.strip_prefix(&archive.wrapper).and_then(|path| archive.find(path));
        let is_unpacked =
            |path| archive.bytes(path).is_some_and(|it| it.len() <= limits::FILE_BYTES);
        if path.is_some_and(|path| !is_unpacked(path)) && is_readable(&entry, &name).is_ok() {
            unpacked = unpacked.saturating_add(entry.size());
            opaque.push((index, name, entry.size()));
        }
    }
    if unpacked > limits::VERIFIED_BYTES + size.saturating_mul(limits::VERIFIED_RATIO) {
        archive.entry_problems.is_past_limit = true;
        return Ok(());
    }
    archive.hash_entries(|pass| {
        for (index, name, size) in &opaque {
            if (pass.is_last || pass.wants(name))
                && stream(&mut zip, *index, name, *size, pass).is_err()
            {
                pass.damaged.push(name.clone());
            }
        }
    });
    Ok(())
}

fn stream(
    zip: &mut Zip,
    index: usize,
    name: &str,
    size: u64,
    pass: &mut ReadPass,
) -> io::Result<()> {
    let allowed = Cell::new(size);
    pass.take(name, &mut LimitedReader { reader: &mut zip.by_index(index)?, allowed: &allowed })
}

fn index_of(zip: &mut Zip, name: &str) -> Result<usize, ZipError> {
    let count = zip.len();
    let is_it = |index: &usize| {
        zip.by_index_raw(*index)
            .is_ok_and(|it| path::normalize(&name_of(&it)).as_deref() == Some(name))
    };
    (0..count).rfind(is_it).ok_or(ZipError::FileNotFound)
}

fn is_readable(entry: &ZipFile<impl Read>, path: &str) -> Result<(), ArchiveError> {
    if entry.encrypted() {
        return Err(
            ArchiveError::new("the archive is encrypted").hint("pack it again without a password")
        );
    }
    if matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated) {
        return Ok(());
    }
    let path = excerpt(path, 120);
    Err(ArchiveError::new(format!("`{path}` is compressed by a method that toscope does not read"))
        .hint("pack the archive again with deflate, the usual method"))
}

/// Stops just past `limit`, whatever size the headers claim.
fn inflate(zip: &mut Zip, index: usize, limit: u64) -> Result<Vec<u8>, ZipError> {
    let mut bytes = Vec::new();
    zip.by_index(index)?.take(limit + 1).read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

fn not_a_zip(head: &[u8]) -> ArchiveError {
    match head {
        [] => ArchiveError::new("the archive is an empty file"),
        [b'P', b'K', ..] => ArchiveError::new("the zip archive is cut short or damaged")
            .hint("download or pack it again"),
        _ => ArchiveError::new("this is not a zip or tar archive").hint(KINDS_HINT),
    }
}

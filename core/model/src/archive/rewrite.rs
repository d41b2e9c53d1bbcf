//! Copies a packed archive with new bytes for some of its files. All else stays as it is stored.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom, Write};

use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc, GzBuilder};
use zip::{CompressionMethod, ZipArchive};

use super::digests::RenewedFile;
use super::stream::head;
use super::zip_directory::{self as directory, Header, IN_ZIP64, Number, damaged};
use super::{Archive, gzip, path, untar, unzip};

const TAR_BLOCK: u64 = 512;

/// New bytes, by the names of their entries.
type Files<'a> = BTreeMap<&'a str, &'a [u8]>;

impl Archive {
    /// `old` is what this archive was read from.
    pub fn rewrite(
        &self,
        mut old: impl Read + Seek,
        files: &[RenewedFile],
        new: &mut dyn Write,
    ) -> io::Result<()> {
        let files: Files = files.iter().map(|file| (&*file.path, &*file.bytes)).collect();
        if let Some(name) = self.entry_problems.duplicates.first() {
            return Err(io::Error::other(format!("it has two entries named `{name}`")));
        }
        let mut links = self.links.iter().flat_map(|(link, first)| [link, first]);
        if let Some(name) = links.find(|name| files.contains_key(name.as_str())) {
            return Err(io::Error::other(format!("`{name}` is hard-linked to another entry")));
        }
        old.rewind()?;
        let head = head(&mut old)?;
        old.rewind()?;
        if gzip::is_gzip(&head) {
            let mut packed = GzBuilder::new().write(new, Compression::default());
            let places =
                tar_places(&mut gzip::MultiMemberDecoder::new(BufReader::new(&mut old)), &files)?;
            old.rewind()?;
            splice_tar(
                &mut gzip::MultiMemberDecoder::new(BufReader::new(old)),
                places,
                &mut packed,
            )?;
            packed.finish().map(drop)
        } else if untar::is_tar(&head) {
            let places = tar_places(&mut old, &files)?;
            old.rewind()?;
            splice_tar(&mut old, places, new)
        } else if let Some(name) = &self.inner_name {
            let inner = unzip::unpack_inner(&mut old, name)?;
            let mut changed = Vec::new();
            splice_zip(Cursor::new(inner), &files, &mut changed)?;
            splice_zip(old, &Files::from([(&**name, &*changed)]), new)
        } else {
            splice_zip(old, &files, new)
        }
    }
}

/// A file of a tar archive that gets new bytes.
struct TarPlace<'a> {
    /// Of its data.
    start: u64,
    header: tar::Header,
    bytes: &'a [u8],
}

fn tar_places<'a>(old: &mut dyn Read, files: &Files<'a>) -> io::Result<Vec<TarPlace<'a>>> {
    let mut places = Vec::new();
    for entry in tar::Archive::new(old).entries()? {
        let mut entry = entry?;
        let name = path::normalize(&String::from_utf8_lossy(&entry.path_bytes()));
        let Some((name, bytes)) = name.and_then(|name| files.get_key_value(&*name)) else {
            continue;
        };
        let mut extensions = entry.pax_extensions()?.into_iter().flatten().flatten();
        let has_other_size = extensions.any(|it| it.key_bytes() == b"size");
        if has_other_size || !entry.header().entry_type().is_file() {
            return Err(io::Error::other(format!("`{name}` is not stored as a plain file")));
        }
        let (start, header) = (entry.raw_file_position(), entry.header().clone());
        places.push(TarPlace { start, header, bytes });
    }
    all_found(places.len(), files).map(|()| places)
}

fn splice_tar(old: &mut dyn Read, places: Vec<TarPlace>, new: &mut dyn Write) -> io::Result<()> {
    let mut at = 0;
    for TarPlace { start, mut header, bytes } in places {
        let (old_size, size) =
            (header.entry_size()?.next_multiple_of(TAR_BLOCK), bytes.len() as u64);
        copy(old, start - TAR_BLOCK - at, new)?;
        copy(old, TAR_BLOCK + old_size, &mut io::sink())?;
        at = start + old_size;
        header.set_size(size);
        header.set_cksum();
        new.write_all(header.as_bytes())?;
        copy(&mut bytes.chain(io::repeat(0)), size.next_multiple_of(TAR_BLOCK), new)?;
    }
    io::copy(&mut old.take(untar::UNPACKED_BYTES), new).map(drop)
}

fn splice_zip(mut old: impl Read + Seek, files: &Files, new: &mut dyn Write) -> io::Result<()> {
    let mut zip = ZipArchive::new(&mut old)?;
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        let bytes = path::normalize(&unzip::name_of(&entry)).and_then(|it| files.get(&*it));
        let is_stored = entry.compression() == CompressionMethod::Stored;
        entries.push((entry.header_start(), index, bytes.filter(|_| !entry.is_dir()), is_stored));
    }
    all_found(entries.iter().filter(|entry| entry.2.is_some()).count(), files)?;
    entries.sort();
    let list_start = zip.central_directory_start();
    let mut listed = directory::list(&mut old, list_start)?;
    let mut end = Vec::new();
    (&mut old).take(1 << 20).read_to_end(&mut end)?;
    if listed.len() != entries.len() {
        return Err(io::Error::other("it has two entries of one name"));
    }

    old.rewind()?;
    let starts = || entries.iter().map(|entry| entry.0).chain([list_start]);
    copy(&mut old, starts().next().unwrap_or_default(), new)?;
    let mut growth = 0_i64;
    for (&(start, index, bytes, is_stored), next) in entries.iter().zip(starts().skip(1)) {
        old.seek(SeekFrom::Start(start))?;
        let (mut local, listed) = (Header::local(&mut old)?, &mut listed[index]);
        let rest = next.checked_sub(start + local.bytes.len() as u64).ok_or_else(damaged)?;
        listed.change(Number::Offset, |offset| offset.saturating_add_signed(growth))?;
        local.use_slashes();
        listed.use_slashes();
        let Some(bytes) = bytes else {
            new.write_all(&local.bytes)?;
            copy(&mut old, rest, new)?;
            continue;
        };
        let deflated = (!is_stored).then(|| deflate(bytes)).transpose()?;
        let packed = deflated.as_deref().unwrap_or(bytes);
        let mut checksum = Crc::new();
        checksum.update(bytes);
        local.describe(checksum.sum(), bytes.len(), packed.len())?;
        listed.describe(checksum.sum(), bytes.len(), packed.len())?;
        new.write_all(&local.bytes)?;
        new.write_all(packed)?;
        growth += packed.len() as i64 - rest as i64;
    }
    listed.iter().try_for_each(|header| new.write_all(&header.bytes))?;
    move_list(&mut end, growth)?;
    new.write_all(&end)
}

/// Tells the records at the end of a zip file that its list now starts `growth` bytes later.
fn move_list(mut end: &mut [u8], growth: i64) -> io::Result<()> {
    loop {
        let (offset, size) = match end.get(..4).ok_or_else(damaged)? {
            b"PK\x06\x06" => (48..56, Some(directory::read(end, 4..12)?.saturating_add(12))),
            b"PK\x06\x07" => (8..16, Some(20)),
            b"PK\x05\x06" => (16..20, None),
            _ => return Err(damaged()),
        };
        let old = directory::read(end, offset.clone())?;
        if old != IN_ZIP64 {
            let new = old.saturating_add_signed(growth);
            directory::write(end, offset, new)?;
        }
        let Some(size) = size else { return Ok(()) };
        end = end.get_mut(size as usize..).ok_or_else(damaged)?;
    }
}

fn deflate(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}

fn copy(from: &mut dyn Read, size: u64, to: &mut dyn Write) -> io::Result<()> {
    match io::copy(&mut from.take(size), to)? == size {
        true => Ok(()),
        false => Err(io::Error::other("it is cut short")),
    }
}

fn all_found(count: usize, files: &Files) -> io::Result<()> {
    (count == files.len()).then_some(()).ok_or_else(|| io::Error::other("it has changed meanwhile"))
}

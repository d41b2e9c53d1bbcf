//! Tells what a PATH is, and reads it.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use toscope_core::Archive;
use toscope_model::archive;

use super::names::DiskPath;
use super::{folder, read};

/// Enough to tell each kind of archive by.
const HEAD: u64 = 512;
/// A zip file is read from its end, so one that comes through a pipe has to be kept first.
const PIPED_IN_MEMORY: usize = 20_000_000;
const PIPED_LIMIT: u64 = 2_000_000_000;

pub struct Entry {
    pub kind: EntryKind,
    pub place: DiskPath,
    pub content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    Packed,
}

pub enum Content {
    Text(Vec<u8>),
    Archive(Box<Archive>),
}

/// Whether a path stands for standard input or output.
pub fn is_stdio(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Entry {
    /// If it `hashes_all`, each file of a packed archive gets a digest.
    pub fn read(path: &Path, hashes_all: bool) -> io::Result<Self> {
        if is_stdio(path) {
            return Self::piped(io::stdin().lock(), Path::new("<stdin>"), hashes_all);
        }
        let metadata = fs::metadata(path)?;
        if metadata.is_dir() {
            let place = DiskPath::of_folder(path)?;
            let content = Content::Archive(folder::read(&place.real)?.into());
            return Ok(Self { kind: EntryKind::Folder, place, content });
        }
        let mut file = File::open(path)?;
        if !metadata.is_file() {
            return Self::piped(file, path, hashes_all);
        }
        let (head, place) = (head(&mut file)?, DiskPath::of_file(path)?);
        if Archive::looks_like(&path.to_string_lossy(), &head) {
            return Ok(Self::packed(place, file, hashes_all));
        }
        Self::text(place, head.chain(file))
    }

    /// `None` for all but a regular file that can be read and is no archive.
    pub fn read_plain_file(path: &Path) -> Option<(DiskPath, Vec<u8>)> {
        let mut file = (!is_stdio(path) && path.is_file()).then(|| File::open(path).ok())??;
        let head = head(&mut file).ok()?;
        if Archive::looks_like(&path.to_string_lossy(), &head) {
            return None;
        }
        Some((DiskPath::of_file(path).ok()?, read::limited(head.chain(file)).ok()?))
    }

    fn piped(mut source: impl Read, path: &Path, hashes_all: bool) -> io::Result<Self> {
        let (head, place) = (head(&mut source)?, DiskPath::of_pipe(path));
        let whole = head.chain(source);
        if !Archive::looks_like(&path.to_string_lossy(), &head) {
            return Self::text(place, whole);
        }
        let mut kept = tempfile::spooled_tempfile(PIPED_IN_MEMORY);
        if io::copy(&mut whole.take(PIPED_LIMIT + 1), &mut kept)? > PIPED_LIMIT {
            return Err(io::Error::other("an archive of more than 2 GB must be given as a file"));
        }
        Ok(Self::packed(place, kept, hashes_all))
    }

    fn text(place: DiskPath, source: impl Read) -> io::Result<Self> {
        Ok(Self { kind: EntryKind::File, place, content: Content::Text(read::limited(source)?) })
    }

    fn packed(place: DiskPath, source: impl Read + Seek, hashes_all: bool) -> Self {
        let archive =
            Archive::from(archive::Archive::read_hashing(BufReader::new(source), hashes_all));
        Self { kind: EntryKind::Packed, place, content: Content::Archive(archive.into()) }
    }
}

fn head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(HEAD).read_to_end(&mut head)?;
    Ok(head)
}

//! Reads text without waiting for ever, and without taking in more than the core does.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// One byte more than the core takes: enough for it to say so, however long the input is.
const LIMIT: u64 = 20_000_001;

pub fn limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(LIMIT).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// For a file that the user did not name.
pub fn regular_file(path: &Path) -> io::Result<Vec<u8>> {
    limited(open_regular_file(path)?)
}

/// Merely to open a FIFO waits for a writer.
pub fn open_regular_file(path: &Path) -> io::Result<File> {
    match fs::metadata(path)? {
        it if it.is_file() => File::open(path),
        it if it.is_dir() => Err(io::Error::other("it is a folder")),
        _ => Err(io::Error::other("it is not a regular file")),
    }
}

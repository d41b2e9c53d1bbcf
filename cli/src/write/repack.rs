//! Copies a packed archive with new bytes for some of its files.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use toscope_model::archive::Archive;
use toscope_model::archive::digests::RenewedFile;

/// `archive` was read from `path`. The copy goes into `new`, which is empty.
pub fn repack(
    path: &Path,
    archive: &Archive,
    files: &[RenewedFile],
    new: File,
) -> io::Result<File> {
    if !path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut writer = BufWriter::new(&new);
    archive.rewrite(BufReader::new(File::open(path)?), files, &mut writer)?;
    writer.flush()?;
    drop(writer);
    Ok(new)
}

//! Writes a package as a zip file whose bytes follow from the names and contents of its files, and
//! from which of them are executable.

use std::collections::BTreeSet;
use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Write};

use toscope_model::archive::META_PATH;
use toscope_model::workspace::FolderPacking;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::contents::{Contents, unreadable};
use crate::outcome::cause;

/// Deflate may add to a file, so one that comes near 4 GB needs Zip64 too.
const LARGE_FILE: u64 = 4_000_000_000;

pub fn write(file: &File, contents: &Contents, packing: &FolderPacking) -> Result<(), String> {
    let own = contents.names.iter().filter_map(|it| it.strip_prefix(&packing.root));
    let names = own.chain(packing.written.keys().map(String::as_str));
    // `TOSCA.meta` comes first, for those who read a package as a stream.
    let names = BTreeSet::from_iter(names.map(|it| (it != META_PATH, it)));
    let mut zip = ZipWriter::new(BufWriter::new(file));
    for (_, name) in names {
        add(&mut zip, name, contents, packing).map_err(|it| unreadable(name, &it))?;
    }
    let finished = zip.finish().map_err(io::Error::from).and_then(|mut it| it.flush());
    finished.map_err(|it| cause(&it))
}

fn add(
    zip: &mut ZipWriter<BufWriter<&File>>,
    name: &str,
    contents: &Contents,
    packing: &FolderPacking,
) -> io::Result<()> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix);
    if name.ends_with('/') {
        return Ok(zip.add_directory(name, options.unix_permissions(0o755))?);
    }
    if let Some(bytes) = packing.written.get(name) {
        zip.start_file(name, options.unix_permissions(0o644))?;
        return zip.write_all(bytes);
    }
    let mut file = File::open(contents.path_of(&format!("{}{name}", packing.root)))?;
    let metadata = file.metadata()?;
    let mode = if is_executable(&file, &metadata)? { 0o755 } else { 0o644 };
    zip.start_file(name, options.unix_permissions(mode).large_file(metadata.len() > LARGE_FILE))?;
    io::copy(&mut file, zip).map(drop)
}

/// By its owner, as git has it.
#[cfg(unix)]
fn is_executable(_: &File, metadata: &Metadata) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0)
}

/// Where files have no modes, a script is known by its first line, as it is in the app.
#[cfg(not(unix))]
fn is_executable(mut file: &File, _: &Metadata) -> io::Result<bool> {
    use std::io::{Read, Seek};

    let mut start = Vec::new();
    file.take(2).read_to_end(&mut start)?;
    file.rewind().map(|()| start == b"#!")
}

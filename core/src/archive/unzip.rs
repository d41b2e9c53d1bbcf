//! Lists a zip file, and unpacks its text entries.

use std::io::{Read, Seek};

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::{Archive, Builder, Fault, KINDS_HINT, check_count};
use crate::diagnostic::excerpt;
use crate::limits;

pub(super) fn read(
    reader: impl Read + Seek,
    head: &[u8],
    builder: &mut Builder,
) -> Result<(), Fault> {
    let mut zip = ZipArchive::new(reader).map_err(|_| not_a_zip(head))?;
    // The end of a file that was cut short may be a whole zip that was stored in it.
    if head.starts_with(b"PK\x03\x04") && zip.offset() > 0 {
        return Err(not_a_zip(head));
    }
    check_count(zip.len())?;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|_| not_a_zip(head))?;
        // Many tools write UTF-8 names without the flag that says so.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).to_owned();
        let (is_link, is_encrypted) = (entry.is_symlink(), entry.encrypted());
        let method = entry.compression();
        drop(entry);
        let Some(path) = builder.admit(&name) else { continue };
        if is_link {
            builder.skip_link(&name);
        } else if !Archive::is_text(&path) {
            builder.add(path, None)?;
        } else if is_encrypted {
            return Err(
                Fault::new("the archive is encrypted").hint("pack it again without a password")
            );
        } else if !matches!(method, CompressionMethod::Stored | CompressionMethod::Deflated) {
            return Err(entry_fault(&path, "is compressed by a method that toscope does not read")
                .hint("pack the archive again with deflate, the usual method"));
        } else {
            let bytes = inflate(&mut zip, index).map_err(|_| {
                entry_fault(&path, "is damaged in the archive").hint("download or pack it again")
            })?;
            builder.add(path, Some(bytes))?;
        }
    }
    Ok(())
}

/// Stops just past the limit for a file, whatever size the headers claim.
fn inflate(zip: &mut ZipArchive<impl Read + Seek>, index: usize) -> Result<Vec<u8>, ZipError> {
    let mut bytes = Vec::new();
    zip.by_index(index)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

fn not_a_zip(head: &[u8]) -> Fault {
    match head {
        [] => Fault::new("the archive is an empty file"),
        [b'P', b'K', ..] => {
            Fault::new("the zip archive is cut short or damaged").hint("download or pack it again")
        }
        _ => Fault::new("this is not a zip or tar archive").hint(KINDS_HINT),
    }
}

fn entry_fault(path: &str, what: &str) -> Fault {
    Fault::new(format!("`{}` {what}", excerpt(path, 120)))
}

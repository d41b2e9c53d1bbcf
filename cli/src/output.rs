//! Writes results to standard output and to files.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use serde::Serialize;

use crate::outcome::Failure;

/// A reader that has gone away, as `head` does, is no failure and changes no exit status.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::io("write to", Path::new("<stdout>"), &error))
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}

pub fn print_yaml(value: &impl Serialize) -> Result<(), Failure> {
    print(|out| out.write_all(serde_yaml::to_string(value).map_err(io::Error::other)?.as_bytes()))
}

/// Gives a file new content in one step: whatever happens, it is either the old or the new. Of a
/// symbolic link, the file that it leads to is replaced.
pub fn replace_file(path: &Path, content: &[u8]) -> Result<(), Failure> {
    swap_in(path, content).map_err(|error| Failure::io("replace", path, &error))
}

fn swap_in(path: &Path, content: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let old = fs::metadata(&path)?;
    let Some(folder) = path.parent().filter(|_| old.is_file()) else {
        return Err(io::Error::other("it is not a regular file"));
    };
    // The folder's permissions would allow it, but someone has meant the file to stay as it is.
    if old.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut new = tempfile::Builder::new().prefix(".toscope-").tempfile_in(folder)?;
    new.write_all(content)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only a member may give it to a group.
        let _ = fchown(&new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(&new, None, Some(old.gid())));
    }
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}

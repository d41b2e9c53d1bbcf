//! Makes a new file the equal of an old one in all but content, or says that it cannot be.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::NamedTempFile;

/// The owner, the group, the ACL and the extended attributes. A file with several names has no
/// equal, since the other names would keep the old content.
#[cfg(unix)]
pub fn copy((old, path): (&File, &Path), new: &NamedTempFile) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    let metadata = old.metadata()?;
    if metadata.nlink() > 1 {
        return Err(ErrorKind::TooManyLinks.into());
    }
    // Linux keeps an ACL among the extended attributes. macOS hands it on only with a copy.
    if cfg!(target_os = "macos") {
        std::fs::copy(path, new.path())?;
        new.as_file().set_len(0)?;
    }
    let new = new.as_file();
    fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    let names = |file: &File| match file.list_xattr() {
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(Vec::new()),
        names => names.map(Iterator::collect),
    };
    // The new file may have some that the old one lacks, such as its folder's default ACL.
    for name in [names(new)?, names(old)?].concat() {
        match old.get_xattr(&name)? {
            value if value == new.get_xattr(&name)? => {}
            Some(value) => new.set_xattr(&name, &value)?,
            None => new.remove_xattr(&name)?,
        }
    }
    Ok(())
}

/// Neither the ACL nor the number of names can be read here.
#[cfg(not(unix))]
pub fn copy(_: (&File, &Path), _: &NamedTempFile) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

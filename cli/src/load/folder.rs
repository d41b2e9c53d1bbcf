//! Reads an unpacked archive.

use std::fs::File;
use std::io;
use std::iter;
use std::path::Path;

use toscope_core::Archive;

use super::{read, tree};
use crate::outcome::cause;

/// `root` is a real path. The core stops the walk at its limits, which also ends a ring of links.
pub fn read(root: &Path) -> io::Result<Archive> {
    let mut pending = tree::list(root)?;
    let mut failure = None;
    let entries = iter::from_fn(|| {
        let item = iter::from_fn(|| pending.pop()).find(|item| belongs(item, root))?;
        let name = item.path.strip_prefix(root).ok()?.to_string_lossy().into_owned();
        let entry = if item.is_folder {
            // One that is closed to the user, such as `lost+found`, counts as empty.
            pending.extend(tree::list(&item.path).unwrap_or_default());
            (name + "/", None)
        } else if Archive::is_text(&name) {
            let bytes = read::regular_file(&item.path);
            let named = |error| io::Error::other(format!("`{name}`: {}", cause(&error)));
            let bytes = bytes.map_err(|error| failure = Some(named(error))).ok()?;
            (name, Some(bytes))
        } else {
            (name, None)
        };
        Some(entry)
    });
    let mut archive = Archive::from_entries(entries);
    archive.read_digests(|name| File::open(root.join(name)));
    failure.map_or(Ok(archive), Err)
}

pub fn package_root(file: &Path) -> Option<&Path> {
    // Without a `TOSCA.meta`, the manifest lies beside the template and has its name.
    let beside = || file.parent().filter(|_| file.with_extension("mf").is_file());
    file.ancestors().skip(1).find(|it| has_meta(it)).or_else(beside)
}

pub fn has_meta(folder: &Path) -> bool {
    ["TOSCA-Metadata/TOSCA.meta", "TOSCA.meta"].iter().any(|meta| folder.join(meta).is_file())
}

/// A link that leads out of the archive does not, nor does one to a folder around itself.
fn belongs(item: &tree::FolderEntry, root: &Path) -> bool {
    let stays = |target: &Path| target.starts_with(root) && !item.path.starts_with(target);
    !item.path.ends_with(".git") && item.target.as_deref().is_none_or(stays)
}

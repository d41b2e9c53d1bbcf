//! Tells the contents of artifacts apart, by their SHA-256.

use std::fs::File;
use std::path::Path;

use toscope_base::limits;
use toscope_model::archive::Algorithm;

use super::read;

const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\n";
/// By the specification of Git LFS.
const LFS_POINTER_BYTES: u64 = 1024;

pub fn of_file(path: &Path) -> Option<String> {
    Algorithm::Sha256.digest_of(path.is_file().then(|| File::open(path).ok())??).ok()
}

/// The same for a file as git stores it and as it is checked out: with other line endings, or from
/// Git LFS.
pub fn of_versioned_file(path: &Path) -> Option<String> {
    let text = read::regular_file(path).ok().filter(|it| it.len() <= limits::FILE_BYTES);
    let of_text = |text: Vec<u8>| {
        let lines = text.split(|&it| it == b'\n').map(|it| it.strip_suffix(b"\r").unwrap_or(it));
        Algorithm::Sha256.digest(&Vec::from_iter(lines).join(&b'\n'))
    };
    let text = text.filter(|it| !it.contains(&0));
    in_lfs_pointer(path).or_else(|| text.map(of_text)).or_else(|| of_file(path))
}

/// That of the file which a pointer stands for.
pub fn in_lfs_pointer(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|it| it.len() < LFS_POINTER_BYTES)?;
    let text = String::from_utf8(read::regular_file(path).ok()?).ok()?;
    let mut lines = text.strip_prefix(LFS_POINTER)?.lines();
    lines.find_map(|it| it.strip_prefix("oid sha256:")).map(Into::into)
}

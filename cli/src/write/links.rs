//! Follows symbolic links to the file that is meant, and makes them.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// `path`, and where each symbolic link leads from there. The last need not exist.
pub fn links_from(path: &Path) -> io::Result<Vec<PathBuf>> {
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let links: Vec<_> = std::iter::successors(Some(path.into()), next).take(MAX_LINKS).collect();
    if links.len() == MAX_LINKS {
        return Err(io::Error::other("its symbolic links lead in a circle"));
    }
    Ok(links)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(unix)]
pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

#[cfg(windows)]
pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    match folder_of(link).join(target).is_dir() {
        true => std::os::windows::fs::symlink_dir(target, link),
        false => std::os::windows::fs::symlink_file(target, link),
    }
}

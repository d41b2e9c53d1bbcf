//! Lists what lies in a folder.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

pub const VERSION_CONTROL: [&str; 3] = [".git", ".hg", ".svn"];

pub struct FolderEntry {
    pub path: PathBuf,
    /// Of a symbolic link, this is about what it leads to.
    pub is_folder: bool,
    /// The real path that a symbolic link leads to.
    pub target: Option<PathBuf>,
}

/// The folders and regular files in `folder`, by name. Broken links are left out.
pub fn list(folder: &Path) -> io::Result<Vec<FolderEntry>> {
    let mut items: Vec<_> = fs::read_dir(folder)?.filter_map(|it| item(&it.ok()?)).collect();
    items.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(items)
}

fn item(entry: &fs::DirEntry) -> Option<FolderEntry> {
    let (path, mut kind, mut target) = (entry.path(), entry.file_type().ok()?, None);
    if kind.is_symlink() {
        kind = fs::metadata(&path).ok()?.file_type();
        target = Some(dunce::canonicalize(&path).ok()?);
    }
    (kind.is_dir() || kind.is_file()).then_some(FolderEntry {
        path,
        is_folder: kind.is_dir(),
        target,
    })
}

impl FolderEntry {
    pub fn is_hidden(&self) -> bool {
        self.path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    }

    /// Whether it is a file that is named like one of definitions.
    pub fn is_definitions(&self) -> bool {
        let extension = self.path.extension().unwrap_or_default();
        let is_yaml = ["yaml", "yml", "tosca"].iter().any(|it| extension.eq_ignore_ascii_case(it));
        is_yaml && !self.is_folder && !self.is_hidden()
    }
}

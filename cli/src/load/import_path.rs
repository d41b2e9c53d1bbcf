//! Reads the files below each import path.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use super::names::DiskPath;
use super::{read, tree};
use crate::outcome::Failure;

const ENTRY_LIMIT: usize = 200_000;
const TEXT_LIMIT: usize = 200_000_000;

#[derive(Default)]
pub struct ImportPath {
    /// Those that were given, and those outside them that their symbolic links lead to.
    pub folders: Vec<DiskPath>,
    /// Each by its real folder and its own name.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The real folder that no link may leave.
    bound: Option<PathBuf>,
    visited: HashSet<PathBuf>,
    entries: usize,
    text_bytes: usize,
}

impl ImportPath {
    pub fn read(folders: &[PathBuf]) -> Result<Self, Failure> {
        let mut this = Self::default();
        for folder in folders {
            this.add(folder).map_err(|error| Failure::io("search", folder, &error))?;
        }
        Ok(this)
    }

    /// Passes over the folders that are missing or lie outside `bound`, of which the core tells.
    pub fn read_within(folders: &[PathBuf], bound: &Path) -> io::Result<Self> {
        let mut this = Self { bound: Some(bound.into()), ..Self::default() };
        for folder in folders {
            if DiskPath::of_folder(folder).is_ok_and(|it| this.may_reach(&it.real)) {
                this.add(folder)?;
            }
        }
        Ok(this)
    }

    fn may_reach(&self, real: &Path) -> bool {
        self.bound.as_ref().is_none_or(|bound| real.starts_with(bound))
    }

    fn add(&mut self, folder: &Path) -> io::Result<()> {
        let top = DiskPath::of_folder(folder)?;
        self.folders.push(top.clone());
        let mut pending = vec![top];
        while let Some(folder) = pending.pop() {
            if !self.visited.insert(folder.real.clone()) {
                continue;
            }
            // A folder or file that is closed to the user supplies no types.
            let items = tree::list(&folder.real).unwrap_or_default();
            self.entries += items.len();
            if self.entries > ENTRY_LIMIT {
                return Err(past("more entries than the limit of 200,000"));
            }
            for item in items {
                if item.target.as_ref().is_some_and(|target| !self.may_reach(target)) {
                    continue;
                } else if item.is_definitions() {
                    self.add_file(item.path)?;
                } else if item.is_folder && !item.is_hidden() {
                    let spelled = folder.spelled.join(item.path.file_name().unwrap_or_default());
                    let inner = DiskPath { real: item.target.unwrap_or(item.path), spelled };
                    // A link to a folder around this one would bring all that lies beside it.
                    if !folder.real.starts_with(&inner.real) {
                        self.cover(&inner);
                        pending.push(inner);
                    }
                }
            }
        }
        Ok(())
    }

    fn cover(&mut self, folder: &DiskPath) {
        if !self.folders.iter().any(|known| folder.real.starts_with(&known.real)) {
            self.folders.push(folder.clone());
        }
    }

    fn add_file(&mut self, path: PathBuf) -> io::Result<()> {
        let Ok(bytes) = read::regular_file(&path) else { return Ok(()) };
        self.text_bytes += bytes.len();
        if self.text_bytes > TEXT_LIMIT {
            return Err(past("more YAML than the limit of 200 MB"));
        }
        self.files.push((path, bytes));
        Ok(())
    }
}

fn past(limit: &str) -> io::Error {
    io::Error::other(format!("the import path has {limit}"))
}

//! Reads the files below a folder that may be TOSCA, and finds its packed archives.

use std::io;
use std::path::{Path, PathBuf};

use toscope_base::limits;
use toscope_check::repository::{GITIGNORE, Gitignores};
use toscope_model::config::FILE_NAME;

use super::names::{DiskPath, slashed};
use super::{read, tree};
use crate::outcome::Failure;

const ENTRY_LIMIT: usize = 1_000_000;
const TEXT_LIMIT: usize = 500_000_000;
const PACKED: [&str; 5] = [".csar", ".zip", ".tar", ".tgz", ".tar.gz"];

#[derive(Default)]
pub struct Search {
    /// Each by its real folder and its own name.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The same for symbolic links to files.
    pub links: Vec<(PathBuf, Vec<u8>)>,
    /// What is opened by itself: archives, and templates that are too large to be told by their text.
    pub apart: Vec<PathBuf>,
    /// The folders that have a config.
    pub configured: Vec<PathBuf>,
    /// What cannot be read may hold errors, so the run must not pass.
    pub failures: Vec<Failure>,
    gitignores: Gitignores,
    text_bytes: usize,
}

impl Search {
    /// Like git, it follows no link to a folder, and so cannot loop.
    pub fn run(
        top: &DiskPath,
        is_excluded: impl Fn(&tree::FolderEntry) -> bool,
    ) -> io::Result<Self> {
        let mut this = Self::default();
        let checkout = top.real.ancestors().position(|it| it.join(".git").exists());
        for folder in top.real.ancestors().skip(1).take(checkout.unwrap_or(0)) {
            this.read_gitignore(folder);
        }
        let (mut pending, mut entries) = (vec![top.real.clone()], 0);
        while let Some(folder) = pending.pop() {
            this.read_gitignore(&folder);
            let items = tree::list(&folder).unwrap_or_else(|error| {
                this.failures.push(Failure::io("search", &top.spell(&folder), &error));
                Vec::new()
            });
            entries += items.len();
            if items.iter().any(|item| item.path.ends_with(FILE_NAME)) {
                this.configured.push(folder);
            }
            for item in items {
                let is_ignored = this.gitignores.ignores(&slashed(&item.path), item.is_folder);
                if item.is_hidden() || is_ignored || is_excluded(&item) {
                    continue;
                } else if item.is_folder {
                    pending.extend(item.target.is_none().then_some(item.path));
                } else if let Err(error) = this.add_file(&item) {
                    this.failures.push(Failure::io("read", &top.spell(&item.path), &error));
                }
                if entries > ENTRY_LIMIT || this.text_bytes > TEXT_LIMIT {
                    return Err(io::Error::other(
                        "it is past the limit of 1,000,000 entries or 500 MB of YAML; \
                         name a folder in it, or `exclude` some",
                    ));
                }
            }
        }
        this.apart.sort();
        Ok(this)
    }

    fn read_gitignore(&mut self, folder: &Path) {
        if let Ok(bytes) = read::regular_file(&folder.join(GITIGNORE)) {
            self.gitignores.add(&slashed(folder), &String::from_utf8_lossy(&bytes));
        }
    }

    fn add_file(&mut self, item: &tree::FolderEntry) -> io::Result<()> {
        let name = item.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if is_packed(&item.path) {
            self.apart.push(item.path.clone());
        } else if item.is_definitions() || name == "tosca.meta" || name.ends_with(".mf") {
            let bytes = read::regular_file(&item.path)?;
            if bytes.len() <= limits::FILE_BYTES {
                self.text_bytes += bytes.len();
                let list = if item.target.is_some() { &mut self.links } else { &mut self.files };
                list.push((item.path.clone(), bytes));
            } else if String::from_utf8_lossy(&bytes).contains("tosca_definitions_version") {
                self.apart.push(item.path.clone());
            }
        }
        Ok(())
    }
}

/// Whether a file is named like an archive.
pub fn is_packed(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    PACKED.iter().any(|ending| name.ends_with(ending))
}

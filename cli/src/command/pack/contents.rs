//! Lists the files of a folder that go into its package.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};

use toscope_base::limits;
use toscope_model::archive::{Archive, is_os_junk};
use walkdir::{DirEntry, WalkDir};

use crate::load::{VERSION_CONTROL, read_regular_file};
use crate::outcome::cause;
use crate::write::is_same_file;

pub struct Contents {
    /// A real path.
    folder: PathBuf,
    /// Of the files, and with a `/` at the end, of the empty folders.
    pub names: BTreeSet<String>,
    /// What was left out because its name starts with a dot, as that of a file of secrets does.
    pub hidden: Vec<String>,
}

impl Contents {
    /// Whatever cannot be packed as it is, is an error: a package must not lack a file in silence.
    pub fn list(folder: &Path, output: &Path, with_hidden: bool) -> Result<Self, String> {
        let folder = dunce::canonicalize(folder).map_err(|it| cause(&it))?;
        if !folder.is_dir() {
            return Err("it is not a folder".into());
        }
        let mut walk =
            WalkDir::new(&folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        let mut this = Self { folder, names: BTreeSet::new(), hidden: Vec::new() };
        while let Some(item) = walk.next() {
            let path = item.as_ref().map_or_else(|it| it.path(), |it| Some(it.path()));
            let path = path.unwrap_or(&this.folder).to_owned();
            let name = this.name_of(&path);
            let own = name.rsplit('/').next().unwrap_or_default();
            let is_foreign =
                VERSION_CONTROL.contains(&own) || is_os_junk(own) || is_same_file(&path, output);
            if is_foreign || own.starts_with('.') && !with_hidden {
                if item.is_ok_and(|it| it.file_type().is_dir()) {
                    walk.skip_current_dir();
                }
                this.hidden.extend((!is_foreign).then_some(name));
                continue;
            }
            let described = |it: walkdir::Error| match it.io_error() {
                Some(error) => cause(error),
                None => "it leads to a folder around itself".into(),
            };
            let added = item.map_err(described).and_then(|item| this.add(&item, &name));
            added.map_err(|cause| format!("`{name}`: {cause}"))?;
            if this.names.len() > limits::ARCHIVE_ENTRIES {
                return Err("it has more files than the limit of 20,000".into());
            }
        }
        Ok(this)
    }

    fn add(&mut self, item: &DirEntry, name: &str) -> Result<(), String> {
        let is_portable = |it: &str| !it.contains(|c: char| c == '\\' || c.is_control());
        if !item.file_name().to_str().is_some_and(is_portable) {
            return Err("an archive cannot hold this name".into());
        }
        let is_inside =
            || dunce::canonicalize(item.path()).is_ok_and(|it| it.starts_with(&self.folder));
        if item.path_is_symlink() && !is_inside() {
            return Err("it is a link that leads out of the folder; put a copy there".into());
        }
        let kind = item.file_type();
        if !kind.is_dir() && !kind.is_file() {
            return Err("it is not a regular file".into());
        }
        if let Some((parent, _)) = name.rsplit_once('/') {
            self.names.remove(&format!("{parent}/"));
        }
        self.names.insert(if kind.is_dir() { format!("{name}/") } else { name.into() });
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Of a path that starts from the folder, or is a real one inside it.
    pub fn name_of(&self, path: &Path) -> String {
        let parts = path.strip_prefix(&self.folder).unwrap_or(path).components();
        let parts = parts.filter(|it| *it != Component::CurDir);
        Vec::from_iter(parts.map(|it| it.as_os_str().to_string_lossy())).join("/")
    }

    /// Each name, with the bytes of a file that may hold definitions or digests.
    pub fn texts(&self) -> Result<BTreeMap<String, Option<Vec<u8>>>, String> {
        let mut total = 0;
        let entry = |name: &String| {
            let bytes = Archive::is_text(name).then(|| read_regular_file(&self.path_of(name)));
            let bytes = bytes.transpose().map_err(|it| unreadable(name, &it))?;
            total += bytes.as_ref().map_or(0, Vec::len);
            if total > limits::ARCHIVE_TEXT_BYTES {
                return Err("it holds more text than the limit of 200 MB".into());
            }
            Ok((name.clone(), bytes))
        };
        self.names.iter().map(entry).collect()
    }
}

pub fn unreadable(name: &str, error: &io::Error) -> String {
    format!("`{name}`: {}", cause(error))
}

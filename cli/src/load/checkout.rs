//! A revision of a git repository, in a temporary folder that loads like any other.
//!
//! Its folders and links are made at once, and its files when they are needed. It lies at the work
//! tree's whole path below that folder, so an import that leaves the repository finds its way back
//! to the disk.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;
use toscope_check::repository::GITIGNORE;
use toscope_core::Workspace;
use toscope_model::archive::{Archive, package_folders};
use toscope_model::config::FILE_NAME;

use super::git::{self, Git, TreeEntry, TreeEntryKind};
use super::names::{DiskPath, slashed};
use super::search::is_packed;
use super::{fingerprint, read};
use crate::outcome::{Failure, cause};
use crate::write::{links_from, make_link};

pub struct Checkout {
    revision: String,
    /// The real path of the work tree.
    top: PathBuf,
    /// The real path of the temporary folder, which stands for the root of the file system.
    root: PathBuf,
    state: Mutex<State>,
    _folder: TempDir,
}

/// Paths are real ones in the temporary folder.
#[derive(Default)]
struct State {
    /// The repository, and then its submodules.
    repositories: Vec<Git>,
    /// For each file that is not written yet, the index of its repository and its object.
    pending: BTreeMap<PathBuf, (usize, String)>,
    links: BTreeSet<PathBuf>,
    /// The submodules that lack their commit, and why.
    unreadable: Vec<(PathBuf, String)>,
    filled: HashSet<PathBuf>,
    failure: Option<Failure>,
}

impl Checkout {
    /// Of the repository that `path` lies in, or would lie in.
    pub fn new(revision: &str, path: &Path) -> Result<Self, Failure> {
        Self::make(revision, path).map_err(|error| {
            let (path, cause) = (path.display(), cause(&error));
            Failure(format!("cannot read `{path}` at `{revision}`: {cause}"))
        })
    }

    fn make(revision: &str, path: &Path) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        let git = Git::around(path.ancestors().find(|it| it.is_dir()).unwrap_or(&path))?;
        let entries = git.list(revision)?;
        let folder = tempfile::Builder::new().prefix("toscope-").tempdir()?;
        let (top, root) = (git.top.clone(), dunce::canonicalize(folder.path())?);
        let this =
            Self { revision: revision.into(), top, root, state: Mutex::default(), _folder: folder };
        // A search looks for `.gitignore` up to this mark.
        fs::create_dir_all(this.mirrored(&this.top).join(".git"))?;
        let mut links = Vec::new();
        this.add_tree(git, entries, &mut links)?;
        // Links come last, so that no folder is made through one.
        links.into_iter().for_each(|link| this.add_link(link));
        Ok(this)
    }

    /// Where a path that the user has named lies in the revision, with all that loading it reads but
    /// for imports. `None` if the revision does not have it.
    pub fn prepare(&self, path: &Path) -> Option<PathBuf> {
        let path = self.mirrored(&self.in_work_tree(path)?);
        let state = &mut *self.state();
        let real = self.fill(state, &path)?;
        // A link to a file has the config of its own place.
        let place = if real.is_dir() { real } else { DiskPath::of_file(&path).ok()?.real };
        for folder in place.ancestors() {
            self.fill(state, &folder.join(FILE_NAME));
            self.fill(state, &folder.join(GITIGNORE));
        }
        Some(path)
    }

    /// Where to read what an import asks for, which is a folder's list if it ends in `/`.
    pub fn locate(&self, wanted: &str) -> PathBuf {
        let path = self.on_disk(Path::new(wanted));
        if !path.starts_with(&self.top) {
            return path;
        }
        let path = self.mirrored(&path);
        if wanted.ends_with('/') || !path.is_dir() {
            self.fill(&mut self.state(), &path);
        }
        path
    }

    /// Such as `main:types/db.yaml`, as git names it. A file outside the repository has its path.
    pub fn shown(&self, location: &Path) -> String {
        let path = self.on_disk(location);
        match path.strip_prefix(&self.top) {
            Ok(inside) => format!("{}:{}", self.revision, slashed(inside)),
            Err(_) => path.display().to_string(),
        }
    }

    /// A message with the paths in the temporary folder as they are [`shown`](Self::shown).
    pub fn reworded(&self, message: &str) -> String {
        let top = format!("{}/", slashed(&self.mirrored(&self.top)));
        message.replace(&top, &format!("{}:", self.revision)).replace(&slashed(&self.root), "")
    }

    /// Fails if a file that was needed could not be read from git.
    pub fn check(&self) -> Result<(), Failure> {
        self.state().failure.take().map_or(Ok(()), Err)
    }

    fn add_tree(
        &self,
        git: Git,
        entries: Vec<TreeEntry>,
        links: &mut Vec<(PathBuf, (usize, String))>,
    ) -> io::Result<()> {
        let (top, index) = (git.top.clone(), self.state().repositories.len());
        self.state().repositories.push(git);
        let mut folders = HashSet::from([top.clone()]);
        for TreeEntry { path, kind, object } in entries {
            let on_disk = top.join(path);
            // A name with a slash in it could lie behind a link.
            if on_disk.parent().is_none_or(|it| !folders.contains(it)) {
                continue;
            }
            let path = self.mirrored(&on_disk);
            match kind {
                TreeEntryKind::File => _ = self.state().pending.insert(path, (index, object)),
                TreeEntryKind::Link => links.push((path, (index, object))),
                TreeEntryKind::Folder => {
                    fs::create_dir_all(path)?;
                    folders.insert(on_disk);
                }
                TreeEntryKind::Submodule => {
                    fs::create_dir_all(&path)?;
                    // One that is not checked out is empty on both sides.
                    let git = on_disk.join(".git").exists().then(|| Git::around(&on_disk).ok());
                    let Some(git) = git.flatten().filter(|it| it.top == on_disk) else { continue };
                    match git.list(&object) {
                        Ok(entries) => self.add_tree(git, entries, links)?,
                        Err(error) => self.state().unreadable.push((path, cause(&error))),
                    }
                }
            }
        }
        Ok(())
    }

    /// One that leaves the repository leads to the disk, and none leads into the work tree.
    fn add_link(&self, (path, (index, object)): (PathBuf, (usize, String))) {
        let (state, mut written) = (&mut *self.state(), Vec::new());
        let is_read = state.repositories[index].read(&object, &mut written).is_ok();
        let written = git::path_of(&written);
        let target = normalized(&self.on_disk(&path).with_file_name("").join(&written));
        let target = match target.starts_with(&self.top) {
            true if written.is_relative() => written,
            true => self.mirrored(&target),
            false => target,
        };
        if is_read && make_link(&target, &path).is_ok() {
            state.links.insert(path);
        } else {
            state.unreadable.push((path, "it is a link that cannot be followed".into()));
        }
    }

    /// Writes the file at `path`, or what a search reads of the folder. Gives its real place.
    fn fill(&self, state: &mut State, path: &Path) -> Option<PathBuf> {
        let last = links_from(path).ok()?.pop()?;
        let place = DiskPath::of_folder(&last).or_else(|_| DiskPath::of_file(&last));
        let real = place.map_or(last, |it| it.real);
        let touches = |it: &Path| real.starts_with(it) || it.starts_with(&real) && it.is_dir();
        if let Some((path, cause)) = state.unreadable.iter().find(|it| touches(&it.0)).cloned() {
            self.fail(state, &path, &cause);
        }
        if let Some(file) = state.pending.remove(&real) {
            match write_file(state, &real, file) {
                Ok(()) if real.ends_with(FILE_NAME) => self.fill_for_config(state, &real),
                Ok(()) => {}
                Err(error) => self.fail(state, &real, &cause(&error)),
            }
        } else if real.is_dir() && state.filled.insert(real.clone()) {
            for path in state.searched_below(&real) {
                self.fill(state, &path);
            }
        }
        real.exists().then_some(real)
    }

    fn fill_for_config(&self, state: &mut State, file: &Path) {
        let (mut workspace, name) = (Workspace::new(), slashed(file));
        workspace.set_bytes(&name, read::regular_file(file).unwrap_or_default());
        let Some(config) = workspace.as_mut().config_for(&name) else { return };
        let mapped = config.import_map.iter().map(|it| &it.folder);
        for path in config.import_paths.iter().chain(mapped) {
            self.fill(state, Path::new(path));
        }
    }

    fn fail(&self, state: &mut State, path: &Path, cause: &str) {
        let message = format!("cannot read `{}`: {cause}", self.shown(path));
        state.failure.get_or_insert(Failure(message));
    }

    /// The links on the way into the work tree are those of the disk, and the others the revision's.
    fn in_work_tree(&self, path: &Path) -> Option<PathBuf> {
        let path = std::path::absolute(path).ok()?;
        let ways = path.ancestors().filter_map(|way| {
            let real = DiskPath::of_folder(way).ok()?.real;
            let whole = normalized(&real.join(path.strip_prefix(way).ok()?));
            (real.starts_with(&self.top) && whole.starts_with(&self.top)).then_some(whole)
        });
        ways.last()
    }

    fn mirrored(&self, on_disk: &Path) -> PathBuf {
        let parts = on_disk.components().filter(|it| matches!(it, Component::Normal(_)));
        self.root.join(PathBuf::from_iter(parts))
    }

    fn on_disk(&self, path: &Path) -> PathBuf {
        let disk = self.top.ancestors().last().unwrap_or(&self.top);
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        path.strip_prefix(&self.root).map_or(path.clone(), |inside| disk.join(inside))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// The links, the texts and archives, and all files of packages.
    fn searched_below(&self, folder: &Path) -> Vec<PathBuf> {
        let is_below = |path: &&PathBuf| path.starts_with(folder);
        let files = self.pending.range(folder.to_owned()..).map(|it| it.0).take_while(is_below);
        let names: Vec<_> = files.clone().map(|it| slashed(it)).collect();
        let packages: HashSet<_> = package_folders(&names).into_iter().map(PathBuf::from).collect();
        let needed = files.zip(&names).filter(|(path, name)| {
            Archive::is_text(name)
                || is_packed(path)
                || [FILE_NAME, GITIGNORE].iter().any(|it| path.ends_with(it))
                || path.ancestors().any(|it| packages.contains(it))
        });
        let links = self.links.range(folder.to_owned()..).take_while(is_below);
        needed.map(|it| it.0).chain(links).cloned().collect()
    }
}

fn write_file(state: &mut State, path: &Path, (index, object): (usize, String)) -> io::Result<()> {
    let mut file = match File::create_new(path) {
        // Its name differs from another only in case, which this file system does not tell.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(()),
        file => BufWriter::new(file?),
    };
    state.repositories[index].read(&object, &mut file)?;
    file.flush()?;
    let is_parsed = is_packed(path) || Archive::is_definitions(&slashed(path));
    if is_parsed && fingerprint::in_lfs_pointer(path).is_some() {
        return Err(io::Error::other("it is kept in Git LFS; check it out, and name both files"));
    }
    Ok(())
}

/// Works out `.` and `..` on the text of an absolute path.
fn normalized(path: &Path) -> PathBuf {
    toscope_model::workspace::location::normalize(&slashed(path)).into()
}

//! The language server's view of this machine: it reads files, and watches where it has read.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use tempfile::TempDir;
use toscope_lsp::{FolderEntry, Host, Place};

use crate::load::{list_folder, open_regular_file};
use crate::outcome::cause;

pub struct Disk {
    /// Editors differ in whether they tell of changes, and none does outside its folders.
    watcher: RefCell<notify::Result<RecommendedWatcher>>,
    watched: Arc<Mutex<HashSet<PathBuf>>>,
    /// Holds the built-in files that the user has gone to, until the server ends.
    built_in: OnceCell<io::Result<TempDir>>,
}

impl Disk {
    pub fn new(on_change: impl Fn(Place) + Send + 'static) -> Self {
        let watched = Arc::<Mutex<HashSet<PathBuf>>>::default();
        let shared = watched.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            let mut watched = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let paths = match event.kind {
                // Events have been lost.
                _ if event.need_rescan() => watched.iter().cloned().collect(),
                EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write) => return,
                _ => event.paths,
            };
            if matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))) {
                watched.retain(|folder| !paths.iter().any(|gone| folder.starts_with(gone)));
            }
            paths.iter().for_each(|path| on_change(Place::of_path(&path.to_string_lossy())));
        });
        Self { watcher: RefCell::new(watcher), watched, built_in: OnceCell::new() }
    }

    /// Each folder by itself, so that what is ignored costs nothing. For one that is missing, the
    /// nearest that is there tells when it comes.
    fn watch(&self, folder: &Path) {
        let Some(folder) = folder.ancestors().find(|it| it.is_dir()) else { return };
        let watched = || self.watched.lock().unwrap_or_else(PoisonError::into_inner);
        let is_new = watched().insert(folder.into());
        if let Some(watcher) = self.watcher.borrow_mut().as_mut().ok().filter(|_| is_new)
            && let Err(error) = watcher.watch(folder, RecursiveMode::NonRecursive)
        {
            eprintln!("warning: changes in `{}` are not followed: {error}", folder.display());
        }
    }
}

impl Host for Disk {
    fn list(&self, folder: &Place) -> io::Result<Vec<FolderEntry>> {
        let folder = path_of(folder)?;
        self.watch(&folder);
        let entries = list_folder(&folder).map_err(in_words)?.into_iter().filter_map(|it| {
            let name = it.path.file_name()?.to_str()?.into();
            Some(FolderEntry { name, is_folder: it.is_folder, is_link: it.target.is_some() })
        });
        Ok(entries.collect())
    }

    fn open(&self, file: &Place) -> io::Result<Box<dyn Read>> {
        let file = path_of(file)?;
        self.watch(file.parent().unwrap_or(&file));
        Ok(Box::new(open_regular_file(&file).map_err(in_words)?))
    }

    fn real_path(&self) -> Option<fn(&Place) -> Option<Place>> {
        Some(|place| {
            Some(Place::of_path(dunce::canonicalize(place.system_path()?).ok()?.to_str()?))
        })
    }

    fn show_built_in(&self, name: &str, text: &str) -> Option<String> {
        let folder = self.built_in.get_or_init(|| TempDir::with_prefix("toscope-built-in-"));
        let path = folder.as_ref().ok()?.path().join(name);
        if !path.exists() {
            fs::create_dir_all(path.parent()?).ok()?;
            fs::write(&path, text).ok()?;
            let mut permissions = path.metadata().ok()?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions).ok()?;
        }
        Some(Place::of_path(path.to_str()?).uri())
    }
}

fn path_of(place: &Place) -> io::Result<PathBuf> {
    place.system_path().map(Into::into).ok_or(ErrorKind::NotFound.into())
}

fn in_words(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), cause(&error))
}

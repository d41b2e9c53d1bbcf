//! `-o DIR`: copies a whole project, with its upgraded files in the place of the old ones.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use toscope_model::workspace::location;
use walkdir::WalkDir;

use crate::command::plan::Plan;
use crate::load::{EntryKind, Upgraded, VERSION_CONTROL, package_root, slashed};
use crate::outcome::Failure;
use crate::write::{defer_signals, make_link};

pub struct ProjectCopy {
    /// As the user has spelled it.
    folder: PathBuf,
    /// The real folder that it stands for: the innermost one around all of the project.
    top: PathBuf,
    /// By paths with no link among their folders.
    items: BTreeMap<PathBuf, Item>,
}

#[derive(PartialEq)]
enum Item {
    File,
    Folder,
    Link,
}

impl ProjectCopy {
    pub fn of(upgraded: &Upgraded, plan: &Plan, folder: &Path) -> Result<Self, Failure> {
        let mut this = Self { folder: folder.into(), top: PathBuf::new(), items: BTreeMap::new() };
        this.add(&upgraded.location)?;
        if upgraded.kind != EntryKind::Packed {
            let around =
                package_root(&upgraded.location).filter(|_| upgraded.kind == EntryKind::File);
            let named = upgraded.needed.iter().chain(plan.files.keys()).map(PathBuf::as_path);
            named.chain(around).filter(|it| it.exists()).try_for_each(|it| this.add(it))?;
        }
        let folders = this.items.iter().filter_map(|(path, item)| match item {
            Item::Folder => Some(path.as_path()),
            Item::File | Item::Link => path.parent(),
        });
        this.top = common_folder(folders);
        this.check_folder()?;
        Ok(this)
    }

    /// Where the copy of a file of the project lies.
    pub fn place_of(&self, location: &Path) -> PathBuf {
        match location.strip_prefix(&self.top) {
            Ok(inside) if inside.as_os_str().is_empty() => self.folder.clone(),
            Ok(inside) => self.folder.join(inside),
            Err(_) => location.into(),
        }
    }

    /// Writes all, or takes away what it has made.
    pub fn write(&self, upgraded: &Upgraded, plan: &Plan) -> Result<(), Failure> {
        let _deferred = defer_signals();
        let mut made = Vec::new();
        let written = self.items.iter().try_for_each(|(source, item)| {
            let place = self.place_of(source);
            let folder =
                if *item == Item::Folder { &place } else { place.parent().unwrap_or(&place) };
            let written = make_folders(folder, &mut made).and_then(|()| match item {
                Item::Folder => Ok(()),
                Item::Link => {
                    make_link(&self.target_of(source)?, &place).map(|()| made.push(place.clone()))
                }
                Item::File => {
                    let file = File::create_new(&place)?;
                    made.push(place.clone());
                    write_file(source, file, upgraded, plan)
                }
            });
            written.map_err(|error| Failure::io("write", &place, &error))
        });
        for path in made.iter().rev().filter(|_| written.is_err()) {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
        written
    }

    /// With each link on the way to it, and with all that a folder holds.
    fn add(&mut self, path: &Path) -> Result<(), Failure> {
        let failure = |path: &Path, error: &io::Error| Failure::io("read", path, error);
        let mut real = PathBuf::new();
        for part in path.components() {
            real.push(part);
            if real.is_symlink() {
                let target = dunce::canonicalize(&real).map_err(|it| failure(&real, &it))?;
                self.items.insert(std::mem::replace(&mut real, target), Item::Link);
            }
        }
        if self.items.contains_key(&real) {
            return Ok(());
        }
        let is_own =
            |it: &walkdir::DirEntry| VERSION_CONTROL.iter().all(|own| it.file_name() != *own);
        for entry in WalkDir::new(&real).into_iter().filter_entry(is_own) {
            let entry = entry.map_err(|it| {
                let path = it.path().unwrap_or(&real).to_owned();
                failure(&path, &it.into())
            })?;
            let item = match entry.file_type() {
                it if it.is_dir() => Item::Folder,
                it if it.is_symlink() => Item::Link,
                it if it.is_file() => Item::File,
                _ => continue,
            };
            self.items.insert(entry.into_path(), item);
        }
        Ok(())
    }

    /// The copy must neither replace anything, nor become a part of what it is a copy of.
    fn check_folder(&self) -> Result<(), Failure> {
        let folder = self.folder.display();
        let absolute = std::path::absolute(&self.folder);
        let absolute = absolute.map_err(|error| Failure::io("write", &self.folder, &error))?;
        let real = absolute.ancestors().find_map(|it| {
            Some(dunce::canonicalize(it).ok()?.join(absolute.strip_prefix(it).ok()?))
        });
        let real = PathBuf::from(location::normalize(&slashed(&real.unwrap_or_default())));
        if real == self.top || real.ancestors().any(|it| self.items.get(it) == Some(&Item::Folder))
        {
            return Err(Failure(format!(
                "`{folder}` lies in the project itself; name another folder, or give `--in-place`"
            )));
        }
        for (source, item) in &self.items {
            let place = self.place_of(source);
            // A link could lead anywhere, and so back into the project.
            let mut above = place.ancestors().skip(1).take_while(|it| *it != self.folder);
            let link = above.find(|it| it.starts_with(&self.folder) && it.is_symlink());
            let is_taken = fs::symlink_metadata(&place)
                .is_ok_and(|it| *item != Item::Folder || !it.is_dir() && place != self.folder);
            if let Some(taken) = link.or(is_taken.then_some(&place)) {
                let taken = taken.display();
                return Err(Failure(format!(
                    "`{taken}` exists already; name a new or empty folder"
                )));
            }
        }
        Ok(())
    }

    /// A link leads to the copy of its target, or else to the same place as before.
    fn target_of(&self, link: &Path) -> io::Result<PathBuf> {
        let Ok(target) = dunce::canonicalize(link) else { return fs::read_link(link) };
        let is_copied =
            self.items.range(target.clone()..).next().is_some_and(|it| it.0.starts_with(&target));
        if !is_copied || !target.starts_with(&self.top) {
            return Ok(target);
        }
        let way = location::relative(&slashed(link.parent().unwrap_or(link)), &slashed(&target));
        Ok(Path::new(if way.is_empty() { "." } else { &way }).into())
    }
}

/// The innermost folder that is or holds each of `folders`.
pub fn common_folder<'a>(folders: impl Iterator<Item = &'a Path>) -> PathBuf {
    let shared = |top: &'a Path, folder: &'a Path| {
        top.ancestors().find(|it| folder.starts_with(it)).unwrap_or(Path::new(""))
    };
    folders.reduce(shared).map(Into::into).unwrap_or_default()
}

fn make_folders(folder: &Path, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.is_dir());
    for folder in Vec::from_iter(missing).into_iter().rev() {
        match fs::create_dir(folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && folder.is_dir() => {}
            result => result.map(|()| made.push(folder.into()))?,
        }
    }
    Ok(())
}

/// It keeps its permissions, so that a script still runs and a secret stays private.
fn write_file(source: &Path, mut file: File, upgraded: &Upgraded, plan: &Plan) -> io::Result<()> {
    file.set_permissions(fs::metadata(source)?.permissions())?;
    match plan.files.get(source) {
        Some(upgraded) => file.write_all(&upgraded.after),
        None if let Some(archive) = &upgraded.packed => {
            plan.repack(&upgraded.location, archive, file).map(drop)
        }
        None => io::copy(&mut File::open(source)?, &mut file).map(drop),
    }
}

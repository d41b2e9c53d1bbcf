//! What a file is called: for the core, and for the user.
//!
//! The core works out `..` on the text of a path, and tells files apart by their paths. Both are
//! right only for a path without symbolic links, so that is what it is given. The user reads
//! paths that start as the ones on the command line do.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use toscope_base::diagnostic::displayed;

#[derive(Clone)]
pub struct DiskPath {
    /// Absolute, with no symbolic link among its folders.
    pub real: PathBuf,
    pub spelled: PathBuf,
}

pub struct Names {
    /// What the core's paths start from: the working folder if all lies in it, else nothing.
    /// They appear in some messages, which should not depend on where a project is checked out.
    base: PathBuf,
    /// Where the PATH is, then the import path.
    roots: Vec<DiskPath>,
    /// The PATH itself, and the core's name for it.
    entry: (String, DiskPath),
    /// By the core's name: the file of inputs, and the files that stand in for URLs.
    exact: HashMap<String, DiskPath>,
}

impl Names {
    pub fn new(
        entry: &DiskPath,
        is_archive: bool,
        import_path: &[DiskPath],
        config_folder: Option<&Path>,
    ) -> Self {
        let home = if is_archive { entry.clone() } else { entry.folder() };
        let roots: Vec<_> = [home].into_iter().chain(import_path.iter().cloned()).collect();
        let base = Some(working_folder())
            .filter(|base| roots.iter().all(|root| root.real.starts_with(base)))
            .filter(|base| config_folder.is_none_or(|folder| folder.starts_with(base)));
        let (base, exact) = (base.unwrap_or_default(), HashMap::new());
        let mut names = Self { base, roots, entry: (String::new(), entry.clone()), exact };
        names.entry.0 = names.for_core(&entry.real);
        names
    }

    pub fn base(&self) -> &Path {
        &self.base
    }

    /// Makes another file the PATH. The core's names stay as they are.
    pub fn move_to(&mut self, file: &DiskPath) {
        self.roots[0] = file.folder();
        self.entry = (self.for_core(&file.real), file.clone());
    }

    fn exact_place(&self, name: &str) -> Option<&DiskPath> {
        self.exact.get(name).or((self.entry.0 == name).then_some(&self.entry.1))
    }

    pub fn add(&mut self, name: &str, place: DiskPath) {
        self.exact.insert(name.into(), place);
    }

    pub fn for_core(&self, real: &Path) -> String {
        let name = real.strip_prefix(&self.base).unwrap_or(real).to_string_lossy();
        if name.is_empty() { ".".into() } else { name.replace(std::path::MAIN_SEPARATOR, "/") }
    }

    pub fn for_user(&self, name: &str) -> String {
        if let Some(place) = self.exact_place(name) {
            return place.spelled.display().to_string();
        }
        if !is_local(name) {
            return displayed(name).into();
        }
        let real = self.base.join(name);
        let around = std::iter::successors(self.roots[0].parent(), DiskPath::parent);
        let mut roots = self.roots.iter().cloned().chain(around);
        let spelled = roots.find_map(|it| Some(it.spelled.join(real.strip_prefix(&it.real).ok()?)));
        spelled.map_or_else(|| name.into(), |path| path.display().to_string())
    }

    pub fn location(&self, name: &str) -> PathBuf {
        match self.exact_place(name) {
            Some(place) => place.real.clone(),
            None if is_local(name) => self.base.join(name),
            None => name.into(),
        }
    }
}

/// With `/` between its parts, as the core and archives have it.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The core has taken each doubled slash out of any name that is no URL.
pub fn is_url(name: &str) -> bool {
    name.contains("://")
}

pub fn is_local(name: &str) -> bool {
    !is_url(name) && !name.starts_with("built-in:") && !name.starts_with("<input ")
}

impl DiskPath {
    pub fn of_folder(path: &Path) -> io::Result<Self> {
        let real = dunce::canonicalize(path)?;
        if !real.is_dir() {
            return Err(io::Error::new(ErrorKind::NotADirectory, "it is not a folder"));
        }
        Ok(Self { real, spelled: path.into() })
    }

    /// A link to a file keeps its own place, from which its imports start.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        let real = dunce::canonicalize(folder)?.join(path.file_name().unwrap_or_default());
        Ok(Self { real, spelled: path.into() })
    }

    /// Text from a pipe counts as a file in the working folder.
    pub fn of_pipe(path: &Path) -> Self {
        Self { real: working_folder().join("<stdin>"), spelled: path.into() }
    }

    /// How the user would write `real`, which lies in this folder.
    pub fn spell(&self, real: &Path) -> PathBuf {
        self.spelled.join(real.strip_prefix(&self.real).unwrap_or(real))
    }

    /// Of a file.
    fn folder(&self) -> Self {
        let real = self.real.parent().unwrap_or(&self.real).to_owned();
        let spelled = if real == working_folder() && !self.spelled.starts_with(&real) {
            PathBuf::new()
        } else {
            self.spelled.parent().unwrap_or(&self.spelled).into()
        };
        Self { real, spelled }
    }

    /// Of a folder, if its spelling leads there. The root is better named by itself.
    fn parent(&self) -> Option<Self> {
        let real = self.real.parent().filter(|it| it.parent().is_some())?;
        let shorter = match self.spelled.components().next_back() {
            Some(Component::Normal(_)) => self.spelled.parent().map(Path::to_owned),
            _ => None,
        };
        let leads_there = |path: &PathBuf| {
            dunce::canonicalize(Path::new(".").join(path)).is_ok_and(|it| it == real)
        };
        let spelled = shorter.unwrap_or_else(|| self.spelled.join(".."));
        Some(Self { real: real.into(), spelled: Some(spelled).filter(leads_there)? })
    }
}

fn working_folder() -> PathBuf {
    dunce::canonicalize(".").unwrap_or_default()
}

//! Works out what is written together: files with new texts, and those with digests of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use toscope_base::diagnostic::list_names;
use toscope_model::archive::Archive;
use toscope_model::archive::digests::RenewedFile;

use crate::load::{package_root, read_package, slashed};
use crate::outcome::Failure;
use crate::write::{Content, NewContent, repack, temporary_beside};

#[derive(Default)]
pub struct Plan {
    /// By their real paths. The entries of a packed archive lie below its path.
    pub files: BTreeMap<PathBuf, File>,
    /// The files that hold a signature which would no longer be valid.
    pub signatures: Vec<String>,
    /// Those with a digest that cannot be renewed.
    stale: Vec<String>,
    /// The new entries of a packed archive.
    entries: Vec<RenewedFile>,
}

pub struct File {
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

impl Plan {
    /// `packages` are the roots that are known already. With `packed`, that is the only one.
    pub fn of(
        changed: Vec<(PathBuf, File)>,
        packages: &BTreeSet<PathBuf>,
        packed: Option<&Archive>,
    ) -> Result<Self, Failure> {
        let (mut this, mut by_package) = (Self::default(), BTreeMap::<_, Vec<_>>::new());
        for (location, file) in changed {
            let known = packages.iter().find(|root| location.starts_with(root));
            if let Some(root) = known.map(PathBuf::as_path).or_else(|| package_root(&location)) {
                let name = slashed(location.strip_prefix(root).unwrap_or(&location));
                by_package.entry(root.to_owned()).or_default().push((name, file.after.clone()));
            }
            this.files.insert(real(location), file);
        }
        for (root, edited) in by_package {
            let unpacked;
            let archive = match packed {
                Some(archive) => archive,
                None => {
                    let failure = |it| Failure::io("read the package", &root, &it);
                    unpacked = read_package(&root).map_err(failure)?;
                    unpacked.as_ref()
                }
            };
            this.renew(&root, archive, &edited);
        }
        Ok(this)
    }

    /// What is to be said once it has been written.
    pub fn warnings(&self) -> Vec<String> {
        let stale = (!self.stale.is_empty())
            .then(|| format!("a digest in {} could not be renewed", listed(&self.stale)));
        broken_signatures(&self.signatures).into_iter().chain(stale).collect()
    }

    /// What replaces the files, or the archive `packed` and the path that it has.
    pub fn contents(&self, packed: Option<(&Path, &Archive)>) -> Result<Vec<NewContent>, Failure> {
        let Some((path, archive)) = packed else {
            let content = |(path, file): (&PathBuf, &File)| NewContent {
                path: path.clone(),
                content: Content::Bytes(file.after.clone()),
            };
            return Ok(self.files.iter().map(content).collect());
        };
        let new = temporary_beside(path).and_then(|new| self.repack(path, archive, new));
        let new = new.map_err(|error| Failure::io("replace", path, &error))?;
        Ok(vec![NewContent { path: path.into(), content: Content::File(new) }])
    }

    /// Writes the archive at `path`, with its new entries, into `new`.
    pub fn repack(&self, path: &Path, archive: &Archive, new: fs::File) -> io::Result<fs::File> {
        repack(path, archive, &self.entries, new)
    }

    fn renew(&mut self, root: &Path, archive: &Archive, edited: &[(String, Vec<u8>)]) {
        let renewal = archive.renewal(edited);
        self.signatures.extend(renewal.signatures);
        self.stale.extend(renewal.stale);
        for RenewedFile { path, bytes, .. } in &renewal.files {
            let inner = path.strip_prefix(archive.wrapper()).unwrap_or(path);
            let before = archive.bytes(inner).unwrap_or_default().into();
            self.files.insert(real(root.join(path)), File { before, after: bytes.clone() });
        }
        self.entries = renewal.files;
    }
}

/// The warning for a package whose `signatures` have been broken, if there are any.
pub fn broken_signatures(signatures: &[String]) -> Option<String> {
    let files = (!signatures.is_empty()).then(|| listed(signatures))?;
    Some(format!("the signature in {files} is no longer valid; sign the package again"))
}

pub fn listed(paths: &[String]) -> String {
    list_names(paths.iter().map(String::as_str), "and")
}

/// What a link leads to is changed, and not the link.
fn real(path: PathBuf) -> PathBuf {
    dunce::canonicalize(&path).unwrap_or(path)
}

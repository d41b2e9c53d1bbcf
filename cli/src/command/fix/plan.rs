//! Works out what is written together: a fixed file, or those of a package with their digests.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{MAIN_SEPARATOR, PathBuf};

use toscope_base::diagnostic::list_names;
use toscope_core::Severity;

use crate::load::{FileFixes, read_package};
use crate::outcome::Failure;
use crate::report::tell;

pub struct Batch {
    pub files: Vec<File>,
    package: Option<PathBuf>,
}

pub struct File {
    pub location: PathBuf,
    pub before: Vec<u8>,
    after: Vec<u8>,
    pub count: usize,
}

/// Where each file lies, and what it is to hold.
pub type Plan = Vec<(PathBuf, Vec<u8>)>;

impl Batch {
    /// A file that several PATHs lead to is taken once.
    pub fn all(files: Vec<FileFixes>) -> Vec<Self> {
        let (mut batches, mut seen) = (BTreeMap::new(), HashSet::new());
        for FileFixes { shown, location, package, bytes, count } in files {
            if !seen.insert(location.clone()) {
                continue;
            }
            let Some((before, after)) = bytes else {
                let message = format!("`{shown}` is not fixed, since its encoding would lose text");
                tell(Severity::Warning, &message, Some("save it as UTF-8 first"));
                continue;
            };
            let batch = batches.entry(package.clone().unwrap_or_else(|| location.clone()));
            let batch = batch.or_insert(Self { files: Vec::new(), package });
            batch.files.push(File { location, before, after, count });
        }
        batches.into_values().collect()
    }

    /// Whether the files still hold what was fixed.
    pub fn is_current(&self) -> Result<bool, Failure> {
        self.files.iter().try_fold(true, |all, File { location, before, .. }| {
            let now = fs::read(location).map_err(|error| Failure::io("read", location, &error))?;
            Ok(all && now == *before)
        })
    }

    /// `None` if that would break a signature, which has then been said.
    pub fn plan(&self) -> Result<Option<Plan>, Failure> {
        let files = self.files.iter().map(|file| (file.location.clone(), file.after.clone()));
        let Some(root) = &self.package else { return Ok(Some(files.collect())) };
        let archive = read_package(root).map_err(|error| Failure::io("read", root, &error))?;
        let named = files.map(|(path, bytes)| {
            let name = path.strip_prefix(root).unwrap_or(&path).to_string_lossy();
            (name.replace(MAIN_SEPARATOR, "/"), bytes)
        });
        let renewal = archive.as_ref().renewal(&named.collect::<Vec<_>>());
        let listed = |names: &[String]| list_names(names.iter().map(String::as_str), "and");
        if !renewal.signatures.is_empty() {
            let (root, signatures) = (root.display(), listed(&renewal.signatures));
            let message = format!(
                "`{root}` is not fixed, since that would break the signature in {signatures}"
            );
            tell(Severity::Warning, &message, Some("take the signature out, fix, and sign again"));
            return Ok(None);
        }
        if !renewal.stale.is_empty() {
            let message = format!("a digest in {} could not be renewed", listed(&renewal.stale));
            tell(Severity::Warning, &message, None);
        }
        Ok(Some(renewal.files.into_iter().map(|file| (root.join(file.path), file.bytes)).collect()))
    }
}

//! The entries of an archive, and the one at which reading starts.

use std::collections::BTreeMap;

use toscope_base::diagnostic::{excerpt, list_names};

use super::error::ArchiveError;
use super::{Algorithm, EntryProblems, path};

pub const META_PATH: &str = "TOSCA-Metadata/TOSCA.meta";
/// Where TOSCA 2.0 allows it too.
pub(super) const ROOT_META_PATH: &str = "TOSCA.meta";

/// The names of all files in an archive, and the bytes of those that may hold definitions.
///
/// Paths are relative to the archive's root, with `/` between their parts and no `.` or `..`.
#[derive(Debug, Default)]
pub struct Archive {
    /// The path of a folder that is listed by itself ends in `/`.
    pub(super) entries: BTreeMap<String, Option<Vec<u8>>>,
    /// The small images of a packed archive, by name with the wrapper.
    pub(super) images: BTreeMap<String, Vec<u8>>,
    /// It was a file rather than a folder.
    pub(super) packed: bool,
    /// What was taken off the front of each path.
    pub(super) wrapper: String,
    /// The first entry that had to be left out. The others can be used.
    pub(super) skipped: Option<ArchiveError>,
    /// Why nothing can be used.
    pub(super) failure: Option<ArchiveError>,
    pub(super) entry_problems: EntryProblems,
    /// The paths that are not ASCII, by their decomposed form.
    pub(super) by_decomposed_path: BTreeMap<String, String>,
    /// For each hard link of a tar file, the entry that has its bytes. Both with the wrapper.
    pub(super) links: BTreeMap<String, String>,
    /// Of the files that were streamed, by name with the wrapper. `None` until they have been.
    pub(super) digests: Option<BTreeMap<(String, Algorithm), String>>,
    /// Whether each file gets a digest, and not only those that the package declares one of.
    pub(super) hashes_all: bool,
    /// Its name in the zip file around it, and that of its signature there.
    pub(super) inner_name: Option<String>,
    pub(super) outer_signature: Option<String>,
}

/// The file that says what an archive's service template is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryPoint<'a> {
    /// `TOSCA.meta`, for [`Meta::read`](super::Meta::read).
    Meta(&'a str),
    /// The only YAML file at the root (section 6.3).
    Template(&'a str),
}

impl Archive {
    pub fn is_definitions(path: &str) -> bool {
        path::has_extension(path, &["yaml", "yml", "tosca", "json"])
    }

    /// Whether a file of this name may hold definitions, a manifest or views, so that its bytes are needed.
    pub fn is_text(path: &str) -> bool {
        path::has_extension(path, &["yaml", "yml", "tosca", "meta", "mf", "json", "toml"])
    }

    /// Where reading starts, or why it cannot.
    pub(crate) fn start(&self) -> Result<EntryPoint<'_>, ArchiveError> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let is_file = |path: &&str| self.entries.contains_key(*path);
        if let Some(meta) = [META_PATH, ROOT_META_PATH].into_iter().find(is_file) {
            return Ok(EntryPoint::Meta(meta));
        }
        let templates = self.root_templates();
        let message = match templates[..] {
            [only] => return Ok(EntryPoint::Template(only)),
            [] if self.paths().next().is_none() => {
                return Err(ArchiveError::new("the archive is empty"));
            }
            [] => format!("the archive has no `{META_PATH}`, and no YAML file at its root"),
            _ => format!(
                "the archive has no `{META_PATH}` to say whether {} is its service template",
                list_names(templates, "or")
            ),
        };
        Err(ArchiveError::new(message).hint(self.meta_hint()))
    }

    /// How to give the archive the `TOSCA.meta` that it lacks.
    pub(crate) fn meta_hint(&self) -> String {
        let is_meta = |path: &&str| path.to_ascii_lowercase().ends_with("tosca.meta");
        match self.paths().find(is_meta) {
            Some(path) => format!("`{}` must be at `{META_PATH}`", excerpt(path, 120)),
            None => format!("add `{META_PATH}`, with the template's path as `Entry-Definitions`"),
        }
    }

    /// Whether it is meant as a CSAR, unlike a zip of other things.
    pub fn is_csar(&self) -> bool {
        let declares_version = |bytes| {
            String::from_utf8_lossy(bytes).replace('\0', "").contains("tosca_definitions_version")
        };
        match self.start() {
            Ok(EntryPoint::Meta(_)) => true,
            Ok(EntryPoint::Template(path)) => self.bytes(path).is_some_and(declares_version),
            Err(_) => false,
        }
    }

    pub fn is_packed(&self) -> bool {
        self.packed
    }

    /// The first entry that was left out, and why.
    pub(crate) fn skipped(&self) -> Option<&ArchiveError> {
        self.skipped.as_ref()
    }

    /// Of all files, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str).filter(|path| !path.ends_with('/'))
    }

    /// Whether there is such a file or folder. An artifact may be either.
    pub(crate) fn contains(&self, path: &str) -> bool {
        let folder = format!("{}/", path.trim_end_matches('/'));
        let next = self.entries.range(folder.clone()..).next();
        self.find(path).is_some() || next.is_some_and(|(next, _)| next.starts_with(&folder))
    }

    /// The file's path as the archive spells it. macOS stores `ö` as `o` and a mark, and everyone
    /// types it as one letter.
    pub(crate) fn find(&self, path: &str) -> Option<&str> {
        let exact = self.entries.get_key_value(path).map(|(path, _)| path);
        let alike = || self.by_decomposed_path.get(&path::decomposed(path));
        exact.or_else(alike).map(String::as_str).filter(|path| !path.ends_with('/'))
    }

    /// A file whose path differs from `path` only in upper and lower case.
    pub(crate) fn in_other_case(&self, path: &str) -> Option<&str> {
        self.paths().find(|other| path::differ_in_case(path, other))
    }

    /// Folders count too.
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn entry_problems(&self) -> &EntryProblems {
        &self.entry_problems
    }

    /// The bytes of a text entry. Those of one that is past the limit for a file are cut short
    /// just after it.
    pub fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.entries.get(path)?.as_deref()
    }

    /// The folder around the root, such as `shop/`, when a folder was packed rather than its
    /// content. Otherwise empty.
    pub fn wrapper(&self) -> &str {
        &self.wrapper
    }

    pub(super) fn root_templates(&self) -> Vec<&str> {
        self.paths().filter(|path| path::is_root_template(path)).collect()
    }

    /// The only file of a zip that may be a CSAR, unless the zip is one itself.
    pub(super) fn wrapped_csar(&self) -> Option<&str> {
        let mut inner = self.paths().filter(|path| path::has_extension(path, &["csar", "zip"]));
        let is_csar =
            self.paths().any(|path| path::has_extension(path, &["yaml", "yml", "tosca", "meta"]));
        inner.next().filter(|_| inner.next().is_none() && !is_csar)
    }
}

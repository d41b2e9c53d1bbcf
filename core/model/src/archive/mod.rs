//! A Cloud Service Archive (CSAR), from a zip file, a tar file or a folder: what is in it, and
//! where reading starts. See section 6 of TOSCA Simple Profile 1.3, and section 17 of TOSCA 2.0.

mod contents;
pub mod digests;
mod error;
mod gzip;
mod meta;
mod path;
mod rewrite;
mod untar;
mod unzip;
mod zip_directory;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, Read, Seek};

pub use error::ArchiveError;
pub use error::EntryProblems;
pub use meta::Meta;
pub use path::case_hint;
pub(crate) use path::differ_in_case;

use digests::Algorithm;
use toscope_base::diagnostic::excerpt;
use toscope_base::diagnostic::list_names;
use toscope_base::limits;

pub const META_PATH: &str = "TOSCA-Metadata/TOSCA.meta";
/// Where TOSCA 2.0 allows it too.
const ROOT_META_PATH: &str = "TOSCA.meta";
const KINDS_HINT: &str =
    "a CSAR is a zip, tar or tar.gz file; a YAML file needs a name that ends in `.yaml`";

/// The names of all files in an archive, and the bytes of those that may hold definitions.
///
/// Paths are relative to the archive's root, with `/` between their parts and no `.` or `..`.
#[derive(Debug, Default)]
pub struct Archive {
    /// The path of a folder that is listed by itself ends in `/`.
    entries: BTreeMap<String, Option<Vec<u8>>>,
    /// It was a file rather than a folder.
    packed: bool,
    /// What was taken off the front of each path.
    wrapper: String,
    /// The first entry that had to be left out. The others can be used.
    skipped: Option<ArchiveError>,
    /// Why nothing can be used.
    failure: Option<ArchiveError>,
    entry_problems: EntryProblems,
    /// The paths that are not ASCII, by their decomposed form.
    by_decomposed_path: BTreeMap<String, String>,
    /// For each hard link of a tar file, the entry that has its bytes. Both with the wrapper.
    links: BTreeMap<String, String>,
    /// Of the files that were streamed, by name with the wrapper. `None` until they have been.
    digests: Option<BTreeMap<(String, Algorithm), String>>,
    /// Its name in the zip file around it, and that of its signature there.
    inner_name: Option<String>,
    outer_signature: Option<String>,
}

/// The file that says what an archive's service template is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryPoint<'a> {
    /// `TOSCA.meta`, for [`Meta::read`].
    Meta(&'a str),
    /// The only YAML file at the root (section 6.3).
    Template(&'a str),
}

impl Archive {
    /// Reads a zip, tar or tar.gz file. Only its text entries are kept; the others stream by, to be
    /// verified. Whatever is wrong with it is reported when it is analysed.
    pub fn read(mut reader: impl Read + Seek) -> Self {
        let archive = head_of(&mut reader).and_then(|head| {
            if gzip::is_gzip(&head) || untar::is_tar(&head) {
                untar::read(&mut reader, gzip::is_gzip(&head))
            } else {
                unzip::read(&mut reader)
            }
        });
        Self { packed: true, ..archive.unwrap_or_else(Self::failed) }
    }

    /// Takes the files of an unpacked archive, with bytes for those that [`is_text`](Self::is_text).
    pub fn from_entries(entries: impl IntoIterator<Item = (String, Option<Vec<u8>>)>) -> Self {
        Self::build(|builder| {
            for (index, (name, bytes)) in entries.into_iter().enumerate() {
                check_count(index + 1)?;
                if let Some(path) = builder.admit(&name) {
                    builder.add(path, bytes)?;
                }
            }
            Ok(())
        })
    }

    /// Names files whose texts are kept elsewhere, each with whether it has one.
    pub(crate) fn listing(files: impl Iterator<Item = (String, bool)>, packed: bool) -> Self {
        let entries = files.map(|(path, has_text)| {
            let bytes = (has_text && Self::is_text(&path)).then(Vec::new);
            (path, bytes)
        });
        Self { packed, ..Self::from_entries(entries) }
    }

    pub fn is_definitions(path: &str) -> bool {
        path::has_extension(path, &["yaml", "yml", "tosca", "json"])
    }

    /// Whether a file of this name may hold definitions or a manifest, so that its bytes are needed.
    pub fn is_text(path: &str) -> bool {
        path::has_extension(path, &["yaml", "yml", "tosca", "meta", "mf", "json"])
    }

    /// Whether a file is meant to be an archive, by its name or its first 512 bytes.
    pub fn looks_like(path: &str, first_bytes: &[u8]) -> bool {
        path::has_extension(path, &["csar", "zip", "tar", "tgz", "gz"])
            || gzip::is_gzip(first_bytes)
            || untar::is_tar(first_bytes)
            || matches!(first_bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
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
    pub(crate) fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.entries.get(path)?.as_deref()
    }

    /// The folder around the root, such as `shop/`, when a folder was packed rather than its
    /// content. Otherwise empty.
    pub fn wrapper(&self) -> &str {
        &self.wrapper
    }

    fn root_templates(&self) -> Vec<&str> {
        self.paths().filter(|path| path::is_root_template(path)).collect()
    }

    /// The only file of a zip that may be a CSAR, unless the zip is one itself.
    fn wrapped_csar(&self) -> Option<&str> {
        let mut inner = self.paths().filter(|path| path::has_extension(path, &["csar", "zip"]));
        let is_csar =
            self.paths().any(|path| path::has_extension(path, &["yaml", "yml", "tosca", "meta"]));
        inner.next().filter(|_| inner.next().is_none() && !is_csar)
    }

    fn failed(failure: ArchiveError) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }

    fn build(fill: impl FnOnce(&mut Builder) -> Result<(), ArchiveError>) -> Self {
        let mut builder = Builder::default();
        fill(&mut builder).map_or_else(Self::failed, |()| builder.finish())
    }

    fn unwrapped(self) -> Self {
        let top = self.paths().next().and_then(|path| path.split_inclusive('/').next());
        let Some(top) = top.filter(|top| top.ends_with('/') && !META_PATH.starts_with(top)) else {
            return self;
        };
        if !self.paths().all(|path| path.starts_with(top)) {
            return self;
        }
        let wrapper = top.to_owned();
        let inside = |(path, bytes): (String, _)| {
            Some((path.strip_prefix(&wrapper).filter(|rest| !rest.is_empty())?.to_owned(), bytes))
        };
        Self { entries: self.entries.into_iter().filter_map(inside).collect(), wrapper, ..self }
    }
}

#[derive(Default)]
struct Builder {
    archive: Archive,
    text_bytes: usize,
}

impl Builder {
    /// The path for an entry's name; `None` for one that is to be left out.
    fn admit(&mut self, name: &str) -> Option<String> {
        let Some(path) = path::normalize(name) else {
            self.skip(name, "would be unpacked outside the archive's folder");
            return None;
        };
        if path.is_empty() || path::is_os_junk(&path) {
            return None;
        }
        Some(if name.ends_with(['/', '\\']) { path + "/" } else { path })
    }

    fn skip(&mut self, name: &str, reason: &str) {
        self.archive.skipped.get_or_insert_with(|| {
            ArchiveError::new(format!("the entry `{}` {reason}", excerpt(name, 120)))
                .hint("it is not read; an archive must hold plain files, under relative paths")
        });
    }

    fn skip_link(&mut self, name: &str) {
        self.skip(name, "is a symbolic link, which could lead outside the archive");
    }

    fn add(&mut self, path: String, bytes: Option<Vec<u8>>) -> Result<(), ArchiveError> {
        self.text_bytes += bytes.as_ref().map_or(0, Vec::len);
        if self.text_bytes > limits::ARCHIVE_TEXT_BYTES {
            return Err(ArchiveError::limit(
                "the archive holds more text than the limit of 200 MB",
            ));
        }
        if self.archive.entries.insert(path.clone(), bytes).is_some() {
            self.note_duplicate(path);
        }
        Ok(())
    }

    fn note_duplicate(&mut self, path: String) {
        if !path.ends_with('/') {
            self.archive.entry_problems.duplicates.push(path);
        }
    }

    fn finish(self) -> Archive {
        let mut archive = self.archive.unwrapped();
        let paths = archive.paths().filter(|path| !path.is_ascii());
        archive.by_decomposed_path =
            paths.map(|path| (path::decomposed(path), path.into())).collect();
        archive
    }
}

/// Enough to tell the kind of an archive by.
fn head(reader: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    reader.take(512).read_to_end(&mut head)?;
    Ok(head)
}

fn head_of(reader: &mut dyn unzip::ReadSeek) -> Result<Vec<u8>, ArchiveError> {
    let head = reader.rewind().and_then(|()| head(reader));
    head.map_err(|error| ArchiveError::new(format!("the archive cannot be read: {error}")))
}

fn check_count(entries: usize) -> Result<(), ArchiveError> {
    if entries > limits::ARCHIVE_ENTRIES {
        return Err(ArchiveError::limit("the archive has more entries than the limit of 20,000"));
    }
    Ok(())
}

/// Fails when more is read than has been allowed.
struct LimitedReader<'a> {
    reader: &'a mut dyn Read,
    allowed: &'a Cell<u64>,
}

impl Read for LimitedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        let left = self.allowed.get().checked_sub(count as u64);
        self.allowed.set(left.ok_or(io::ErrorKind::InvalidData)?);
        Ok(count)
    }
}

#[cfg(test)]
pub(crate) mod tests;

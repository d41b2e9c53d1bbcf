//! Collects the entries of an archive, within its limits and without those that are unsafe.

use toscope_base::diagnostic::excerpt;
use toscope_base::limits;

use super::error::ArchiveError;
use super::{Archive, META_PATH, path};

impl Archive {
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

    pub(super) fn failed(failure: ArchiveError) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }

    pub(super) fn build(fill: impl FnOnce(&mut Builder) -> Result<(), ArchiveError>) -> Self {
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
pub(super) struct Builder {
    pub archive: Archive,
    text_bytes: usize,
    pub image_bytes: usize,
}

impl Builder {
    /// The path for an entry's name; `None` for one that is to be left out.
    pub fn admit(&mut self, name: &str) -> Option<String> {
        let Some(path) = path::normalize(name) else {
            self.skip(name, "would be unpacked outside the archive's folder");
            return None;
        };
        if path.is_empty() || path::is_os_junk(&path) {
            return None;
        }
        Some(if name.ends_with(['/', '\\']) { path + "/" } else { path })
    }

    pub fn skip(&mut self, name: &str, reason: &str) {
        self.archive.skipped.get_or_insert_with(|| {
            ArchiveError::new(format!("the entry `{}` {reason}", excerpt(name, 120)))
                .hint("it is not read; an archive must hold plain files, under relative paths")
        });
    }

    pub fn skip_link(&mut self, name: &str) {
        self.skip(name, "is a symbolic link, which could lead outside the archive");
    }

    pub fn add(&mut self, path: String, bytes: Option<Vec<u8>>) -> Result<(), ArchiveError> {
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

    pub fn note_duplicate(&mut self, path: String) {
        if !path.ends_with('/') {
            self.archive.entry_problems.duplicates.push(path);
        }
    }

    pub fn finish(self) -> Archive {
        let mut archive = self.archive.unwrapped();
        let paths = archive.paths().filter(|path| !path.is_ascii());
        archive.by_decomposed_path =
            paths.map(|path| (path::decomposed(path), path.into())).collect();
        archive
    }
}

pub(super) fn check_count(entries: usize) -> Result<(), ArchiveError> {
    if entries > limits::ARCHIVE_ENTRIES {
        return Err(ArchiveError::limit("the archive has more entries than the limit of 20,000"));
    }
    Ok(())
}

//! The second pass over an archive, which reads the files that have a digest, and the renewal of
//! those digests after an edit.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::sync::Arc;

use toscope_base::diagnostic::Report;
use toscope_base::limits;
use toscope_base::source::{FileId, SourceFile, Span};
use toscope_yaml::Document;

use super::Archive;
use super::algorithm::{Algorithm, Hashers};
use super::digests::{Changes, FileReferences, PackageFiles, ReadResult, Renewal, RenewedFile};
use crate::encoding::{self, Decoded, Encoding};

/// Takes files as they come by. Their names have the archive's wrapper.
#[derive(Debug, Default)]
pub(super) struct ReadPass {
    /// Without an algorithm, the text is wanted.
    wanted: BTreeMap<String, BTreeSet<Algorithm>>,
    texts: Vec<(String, Vec<u8>)>,
    digests: BTreeMap<(String, Algorithm), String>,
    /// No other follows, so this one should check every entry.
    pub is_last: bool,
    pub damaged: Vec<String>,
}

impl ReadPass {
    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }

    pub fn wants(&self, name: &str) -> bool {
        self.wanted.contains_key(name)
    }

    pub fn take(&mut self, name: &str, content: &mut dyn Read) -> io::Result<()> {
        let algorithms = self.wanted.get(name);
        if algorithms.is_some_and(BTreeSet::is_empty) {
            let mut bytes = Vec::new();
            content.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            self.texts.push((name.into(), bytes));
            return Ok(());
        }
        let mut hashers = Hashers::new(algorithms.into_iter().flatten().copied());
        io::copy(content, &mut hashers)?;
        let found = hashers.finish().map(|(algorithm, digest)| ((name.into(), algorithm), digest));
        self.digests.extend(found);
        Ok(())
    }
}

impl Archive {
    /// Lets an archive from [`from_entries`](Self::from_entries) stream the files that it has a
    /// digest of, so that they can be verified. `open` is given the name of an entry.
    pub fn read_digests<R: Read>(&mut self, mut open: impl FnMut(&str) -> io::Result<R>) {
        self.hash_entries(|pass| {
            for name in pass.wanted.keys().cloned().collect::<Vec<_>>() {
                // A file that gives no digest is reported where the digest is declared.
                _ = open(&name).and_then(|mut content| pass.take(&name, &mut content));
            }
        });
    }

    /// All files that must be written when the `edited` text entries get these bytes, those among
    /// them. Names have the archive's wrapper.
    pub fn renewal(&self, edited: &[(String, Vec<u8>)]) -> Renewal {
        let edited = edited
            .iter()
            .map(|(name, bytes)| (name.strip_prefix(&self.wrapper).unwrap_or(name), &bytes[..]));
        let edited: BTreeMap<_, _> = edited.collect();
        let mut files = ArchiveFiles::new(self, edited.clone());
        let changes =
            Changes { changed: edited.keys().map(|&it| it.into()).collect(), ..Changes::default() };
        let references = FileReferences::gather(self, &mut files);
        let mut renewal = files.renew(&references, &changes);
        for (path, bytes) in edited {
            if renewal.files.iter().all(|file| file.path != path) {
                let (text, bytes) = (encoding::decode(bytes.into()).text, bytes.into());
                renewal.files.insert(0, RenewedFile { path: path.into(), text, bytes });
            }
        }
        let mut renewal = renewal.below(&self.wrapper);
        renewal.signatures.extend(self.outer_signature.clone());
        renewal
    }

    /// The path and the bytes of its list of digests, if that lacks a file. See
    /// [`FileReferences::completed_list`].
    pub(crate) fn completed_list(&self, is_meta_new: bool) -> Option<(String, Vec<u8>)> {
        let mut files = ArchiveFiles::new(self, BTreeMap::new());
        let references = FileReferences::gather(self, &mut files);
        let (path, text) = references.completed_list(self, is_meta_new)?;
        let bytes = files.encodings.get(&path)?.encode(&text)?;
        Some((path, bytes))
    }

    /// What must be written so that every digest is right, whichever file has changed and when.
    pub(crate) fn full_renewal(&self) -> Renewal {
        let mut files = ArchiveFiles::new(self, BTreeMap::new());
        let references = FileReferences::gather(self, &mut files);
        let changes = Changes { changed: references.outdated(&mut files), ..Changes::default() };
        files.renew(&references, &changes)
    }

    pub(super) fn hash_entries(&mut self, mut read: impl FnMut(&mut ReadPass)) {
        // A manifest that is not named like one must be read before its digests are known.
        let mut wanted = self.wanted();
        if wanted.values().any(BTreeSet::is_empty) {
            wanted.retain(|_, algorithms| algorithms.is_empty());
            let mut pass = ReadPass { wanted, ..ReadPass::default() };
            read(&mut pass);
            for (name, bytes) in pass.texts {
                self.entries.insert(name[self.wrapper.len()..].into(), Some(bytes));
            }
            wanted = self.wanted();
        }
        for path in self.paths().filter(|it| self.hashes_all && !Self::is_text(it)) {
            wanted.entry(self.stored_name(path)).or_default().insert(Algorithm::Sha256);
        }
        let mut pass = ReadPass { wanted, is_last: true, ..ReadPass::default() };
        read(&mut pass);
        self.digests = Some(pass.digests);
        let inside = pass.damaged.iter().filter_map(|name| name.strip_prefix(&self.wrapper));
        self.entry_problems.damaged = inside.map(str::to_owned).collect();
    }

    fn wanted(&self) -> BTreeMap<String, BTreeSet<Algorithm>> {
        let (mut files, mut discarded) =
            (ArchiveFiles::new(self, BTreeMap::new()), Report::default());
        let package_span = Span::new(FileId(0), 0..0);
        let references = FileReferences::gather(self, &mut files);
        let mut all = BTreeMap::<_, BTreeSet<_>>::new();
        for wanted in
            references.verify(self, &mut files, &Changes::default(), package_span, &mut discarded)
        {
            let algorithm = wanted.algorithm.as_deref().and_then(Algorithm::named);
            all.entry(self.stored_name(&wanted.path)).or_default().extend(algorithm);
        }
        all
    }

    /// The bytes of a text entry that is within the limit for a file.
    pub(crate) fn whole_bytes(&self, path: &str) -> ReadResult<&[u8]> {
        match self.bytes(path) {
            Some(bytes) if bytes.len() <= limits::FILE_BYTES => ReadResult::Found(bytes),
            None if self.digests.is_none() => ReadResult::Pending,
            _ => ReadResult::Unreadable,
        }
    }

    /// Of a text entry, or of a file that was hashed as it streamed by.
    pub fn sha256(&self, path: &str) -> Option<String> {
        match self.digest(self.find(path)?, Algorithm::Sha256) {
            ReadResult::Found(digest) => Some(digest),
            _ => None,
        }
    }

    pub(crate) fn digest(&self, path: &str, algorithm: Algorithm) -> ReadResult<String> {
        if let ReadResult::Found(bytes) = self.whole_bytes(path) {
            return ReadResult::Found(algorithm.digest(bytes));
        }
        if self.entry_problems.damaged.iter().any(|it| it == path) {
            return ReadResult::Damaged;
        }
        let Some(digests) = &self.digests else { return ReadResult::Pending };
        let digest = digests.get(&(self.stored_name(path), algorithm));
        digest.cloned().map_or(ReadResult::Unreadable, ReadResult::Found)
    }

    /// False only where the bytes are loaded, and show without decoding that they lack `word`.
    pub(super) fn may_mention(&self, path: &str, word: &str) -> bool {
        let text = self.bytes(path).filter(|bytes| !bytes.is_empty() && !bytes.contains(&0));
        text.and_then(|bytes| str::from_utf8(bytes).ok()).is_none_or(|text| text.contains(word))
    }

    /// The name under which the bytes of the file at `path` are stored.
    fn stored_name(&self, path: &str) -> String {
        let name = format!("{}{path}", self.wrapper);
        self.links.get(&name).cloned().unwrap_or(name)
    }
}

/// An archive's files, outside any workspace.
struct ArchiveFiles<'a> {
    archive: &'a Archive,
    edited: BTreeMap<&'a str, &'a [u8]>,
    encodings: BTreeMap<String, Encoding>,
}

impl<'a> ArchiveFiles<'a> {
    fn new(archive: &'a Archive, edited: BTreeMap<&'a str, &'a [u8]>) -> Self {
        Self { archive, edited, encodings: BTreeMap::new() }
    }

    /// Each file keeps its encoding.
    fn renew(&mut self, references: &FileReferences, changes: &Changes) -> Renewal {
        let encodings = self.encodings.clone();
        let encode = |path: &str, text: &str| encodings.get(path)?.encode(text);
        references.renew(self.archive, self, changes, &encode)
    }

    fn edited(&self, path: &str) -> Option<&'a [u8]> {
        self.edited.get(path).copied()
    }
}

impl PackageFiles for ArchiveFiles<'_> {
    fn text(&mut self, path: &str) -> ReadResult<Arc<SourceFile>> {
        let bytes =
            self.edited(path).map_or_else(|| self.archive.whole_bytes(path), ReadResult::Found);
        bytes.map(|bytes| {
            let Decoded { text, encoding, .. } = encoding::decode(bytes.into());
            self.encodings.insert(path.into(), encoding);
            Arc::new(SourceFile::new(FileId(self.encodings.len() as u32), path.into(), text))
        })
    }

    fn document(&mut self, source: &SourceFile) -> Arc<Document> {
        Arc::new(toscope_yaml::parse(source))
    }

    fn digest(&mut self, path: &str, algorithm: Algorithm) -> ReadResult<String> {
        match self.edited(path) {
            Some(bytes) => ReadResult::Found(algorithm.digest(bytes)),
            None => self.archive.digest(path, algorithm),
        }
    }
}

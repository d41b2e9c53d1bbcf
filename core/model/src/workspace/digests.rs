//! The files of a workspace's archive or project, for verifying and renewing their digests.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_base::source::SourceFile;
use toscope_yaml::Document;

use super::package::Package;
use super::{FileStates, Workspace, location};
use crate::archive::digests::{
    Changes, DigestResponse, FileReferences, PackageFiles, ReadResult, Renewal,
};
use crate::archive::{Algorithm, Archive};

impl Workspace {
    pub fn set_file_states(&mut self, states: FileStates) {
        if states.redirects != self.states.redirects {
            self.loads.clear();
        }
        self.states = states;
    }

    /// What saving the project must write besides the files that have changed.
    ///
    /// `encode` is given a text and the name of an encoding. Where that lacks a character it gives
    /// nothing, and the text is saved as UTF-8.
    pub fn renewal(&mut self, encode: &dyn Fn(&str, &str) -> Option<Vec<u8>>) -> Renewal {
        let states = self.states.clone();
        let Some(mut files) = WorkspaceFiles::of_project(self) else { return Renewal::default() };
        let (archive, changes) = (files.archive.clone(), files.changes());
        let references = FileReferences::gather(&archive, &mut files);
        let root = files.root.clone();
        let saved = |path: &str, text: &str| {
            let encoding = states.encoding(&location::join(&root, path));
            Some(encoding.and_then(|name| encode(text, name)).unwrap_or_else(|| text.into()))
        };
        references.renew(&archive, &mut files, &changes, &saved).below(archive.wrapper())
    }

    /// The archive that was given as `path`.
    pub fn archive(&self, path: &str) -> Option<&Archive> {
        self.archives.get(&location::normalize(path)).map(|it| &**it)
    }

    pub fn project_references(&mut self) -> Option<FileReferences> {
        let mut files = WorkspaceFiles::of_project(self)?;
        Some(FileReferences::gather(&files.archive.clone(), &mut files))
    }
}

/// By path and algorithm.
type Responses = FxHashMap<(String, Option<Algorithm>), Option<String>>;

/// The files of an archive or a project, which lie under `root` in a workspace.
pub(super) struct WorkspaceFiles<'a> {
    pub workspace: &'a mut Workspace,
    pub archive: Arc<Archive>,
    root: String,
    /// `None` for an archive, which has its files' bytes itself.
    responses: Option<Responses>,
}

impl<'a> WorkspaceFiles<'a> {
    pub fn new(workspace: &'a mut Workspace, archive: Arc<Archive>, root: String) -> Self {
        Self { workspace, archive, root, responses: None }
    }

    pub fn of_project(workspace: &'a mut Workspace) -> Option<Self> {
        let archive = workspace.project.as_ref()?.listing.clone();
        let responses =
            workspace.states.digest_responses.iter().map(|DigestResponse { request, digest }| {
                let algorithm = request.algorithm.as_deref().and_then(Algorithm::named);
                ((request.path.clone(), algorithm), digest.clone())
            });
        let (responses, root) = (Some(responses.collect()), location::normalize(archive.wrapper()));
        Some(Self { workspace, archive, root, responses })
    }

    /// Those of a package among the project's.
    pub fn within(self, package: &Package) -> Self {
        Self { archive: package.archive.clone(), root: package.root.clone(), ..self }
    }

    pub fn changes(&self) -> Changes {
        let inner = |paths: &[String]| {
            let inner = paths.iter().filter_map(|path| path.strip_prefix(self.archive.wrapper()));
            inner.map(str::to_owned).collect()
        };
        let FileStates { changed, removed, .. } = &self.workspace.states;
        Changes { changed: inner(changed), removed: inner(removed) }
    }

    pub fn outer(&self, path: &str) -> String {
        location::join(&self.root, path)
    }

    /// What the host has said of an opaque file.
    fn response(&self, path: String, algorithm: Option<Algorithm>) -> ReadResult<String> {
        let entry_problems = self.workspace.states.entry_problems.as_ref();
        if entry_problems.is_some_and(|it| it.is_past_limit || it.damaged.contains(&path)) {
            return ReadResult::Damaged;
        }
        self.host_digest(path, algorithm)
    }

    fn host_digest(&self, path: String, algorithm: Option<Algorithm>) -> ReadResult<String> {
        match self.responses.as_ref().and_then(|responses| responses.get(&(path, algorithm))) {
            Some(digest) => digest.clone().map_or(ReadResult::Unreadable, ReadResult::Found),
            None => ReadResult::Pending,
        }
    }
}

impl PackageFiles for WorkspaceFiles<'_> {
    fn text(&mut self, path: &str) -> ReadResult<Arc<SourceFile>> {
        let outer = self.outer(path);
        let file = match (self.workspace.find(&outer), self.archive.whole_bytes(path)) {
            (Some(file), _) => ReadResult::Found(file),
            (None, bytes) if self.responses.is_none() => {
                bytes.map(|bytes| self.workspace.set_bytes(&outer, bytes.into()))
            }
            _ if matches!(self.response(outer, None), ReadResult::Pending) => ReadResult::Pending,
            _ => ReadResult::Unreadable,
        };
        file.map(|file| self.workspace.stored(file).source.clone())
    }

    fn document(&mut self, source: &SourceFile) -> Arc<Document> {
        self.workspace.document(source.id())
    }

    fn digest(&mut self, path: &str, algorithm: Algorithm) -> ReadResult<String> {
        if self.responses.is_none() {
            return self.archive.digest(path, algorithm);
        }
        let outer = self.outer(path);
        let Some(file) = self.workspace.find(&outer) else {
            return self.response(outer, Some(algorithm));
        };
        if self.workspace.states.encoding(&outer).is_some() {
            return self.host_digest(outer, Some(algorithm));
        }
        let stored = &mut self.workspace.files[file.0 as usize];
        if let Some((_, digest)) = stored.digests.iter().find(|it| it.0 == algorithm) {
            return ReadResult::Found(digest.clone());
        }
        let digest = algorithm.digest(stored.source.text().as_bytes());
        stored.digests.push((algorithm, digest.clone()));
        ReadResult::Found(digest)
    }
}

//! One mention of a file in `TOSCA.meta`, a manifest or an artifact, with the digests declared there.

use toscope_base::source::Span;

use super::Changes;
use super::declared::DeclaredDigest;
use crate::archive::path;

/// A mention of a file, with the digests that it is said to have.
pub(super) struct FileReference {
    pub kind: ReferenceKind,
    pub name: Span,
    pub written: String,
    pub digests: Vec<DeclaredDigest>,
    /// The numbers of the lines that go when the file does.
    pub lines: Vec<usize>,
    /// The file that holds a signature of it.
    pub signature: Option<String>,
    /// The paths that it may mean, the likeliest first.
    pub places: Vec<String>,
    /// The file that it does mean, and whether its path starts from the referring file's folder.
    pub target: Option<(String, bool)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ReferenceKind {
    Block,
    Ovf,
    Artifact,
    /// A property that ETSI gives to an artifact.
    Image,
}

impl FileReference {
    pub fn new(kind: ReferenceKind, name: Span, written: String) -> Self {
        let (digests, lines, places) = Default::default();
        Self { kind, name, written, digests, lines, signature: None, places, target: None }
    }

    pub fn path(&self) -> Option<&str> {
        self.target.as_ref().map(|(path, _)| &**path)
    }

    pub fn is_external(&self) -> bool {
        self.written.contains("://")
    }

    /// Whether it is a block about a file that has been deleted.
    pub fn is_orphaned(&self, changes: &Changes) -> bool {
        let is_removed = |place: &String| match place.is_ascii() {
            true => changes.removed.contains(place),
            false => changes.removed.iter().any(|it| path::are_alike(it, place)),
        };
        self.target.is_none() && !self.lines.is_empty() && self.places.iter().any(is_removed)
    }
}

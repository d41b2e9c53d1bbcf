//! The archive that an entry file is in, and the paths that lead into it.

use std::sync::Arc;

use toscope_base::source::SourceFile;

use super::location;
use crate::archive::{Archive, EntryPoint};

/// An archive whose entries are files under `root`.
#[derive(Clone)]
pub struct Package {
    pub root: String,
    pub archive: Arc<Archive>,
    /// `TOSCA.meta`, and an empty file that stands for the archive itself.
    pub sources: Vec<Arc<SourceFile>>,
}

impl Package {
    /// The path inside the archive; `None` for one that leads out of it.
    pub fn inner<'p>(&self, path: &'p str) -> Option<&'p str> {
        location::is_inside(path, &self.root)
            .then(|| path[self.root.len()..].trim_start_matches('/'))
    }

    /// The way from the file at `from` to the only entry that has the file name of `reference`.
    pub fn elsewhere(&self, from: &str, reference: &str) -> Option<String> {
        let name = reference.rsplit('/').next();
        let mut namesakes = self.archive.paths().filter(|path| path.rsplit('/').next() == name);
        let only = namesakes.next().filter(|_| namesakes.next().is_none())?;
        Some("../".repeat(self.inner(from)?.matches('/').count()) + only)
    }

    /// `reference`, in the file at `from`, as an entry spells it that differs only in case.
    pub fn in_other_case(&self, from: &str, reference: &str) -> Option<String> {
        let meant = |start: &String| {
            let entry =
                self.archive.in_other_case(self.inner(&location::join(start, reference))?)?;
            Some(location::relative(start, &location::join(&self.root, entry)))
        };
        [location::folder_of(from), self.root.clone()].iter().find_map(meant)
    }

    /// The path of the entry that `path` means, whose accents may be encoded otherwise.
    pub fn find(&self, path: &str) -> Option<String> {
        Some(location::join(&self.root, self.archive.find(self.inner(path)?)?))
    }

    /// Whether `reference`, in the file at `from`, leads to an entry. The standard starts such a path
    /// from the file (3.6.17.3). Packages with a `TOSCA.meta`, as ETSI's, also start it from the root.
    pub fn has(&self, from: &str, reference: &str) -> bool {
        let root =
            matches!(self.archive.start(), Ok(EntryPoint::Meta(_))).then(|| self.root.clone());
        let starts: Vec<_> = [location::folder_of(from)].into_iter().chain(root).collect();
        starts
            .iter()
            .flat_map(|start| location::resolve(start, reference.trim_start_matches('/')))
            .any(|place| self.inner(&place).is_some_and(|it| self.archive.contains(it)))
    }
}

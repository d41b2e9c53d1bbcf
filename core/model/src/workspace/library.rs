//! Finds files by what they hold rather than by their path.

use std::sync::Arc;

use toscope_base::sort::LeanSort;
use toscope_base::source::FileId;

use super::catalog::{Details, Facet, Label, Listing};
use super::{Workspace, location};

/// All that a file can be found by. While it stays equal, a change of the file bears only on the
/// analyses that have read it.
#[derive(PartialEq, Eq)]
pub struct Labels([Option<(Vec<Label>, Details)>; Facet::ALL.len()]);

impl Workspace {
    pub fn labels(&self, file: FileId) -> Labels {
        let document = self.document(file);
        Labels(Facet::ALL.map(|facet| facet.read(document.root.as_ref()?)))
    }

    /// For entry files that share a workspace, and are to be analysed as if each had its own. A file
    /// that comes from now on is found by what it holds only by an analysis that has opened it.
    pub fn keep_new_files_private(&mut self) {
        self.first_private = Some(FileId(self.files.len() as u32));
        self.loads.clear();
    }

    pub(super) fn is_private(&self, file: FileId) -> bool {
        self.first_private.is_some_and(|first| file >= first)
    }

    /// In the order of their paths.
    pub(super) fn search(&mut self, label: &Label) -> Vec<Arc<Listing>> {
        let facet = label.facet();
        for file in self.catalog.take_changed(facet) {
            let source = self.stored(file).source.clone();
            if source.text().contains(facet.telltale())
                && let Some(root) = &self.document(file).root
            {
                self.catalog.list(facet, file, location::normalize(source.path()), root);
            }
        }
        self.catalog.files(label)
    }

    /// In the order of their paths, so that the order of loading decides nothing.
    pub(super) fn own_files(&self, wanted: impl Fn(&str) -> bool) -> Vec<FileId> {
        let mut files: Vec<_> = self.by_path.iter().filter(|(path, _)| wanted(path)).collect();
        files.lean_sort();
        files.into_iter().map(|(_, id)| *id).collect()
    }
}

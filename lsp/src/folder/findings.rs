//! What the last analysis of each root has found, by the file that it lies in.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::Diagnostic;
use toscope_base::source::FileId;

#[derive(Default)]
pub struct Findings {
    by_file: FxHashMap<FileId, BTreeMap<String, Vec<Diagnostic>>>,
    /// The files in which each root has found something.
    by_root: FxHashMap<String, Vec<FileId>>,
    /// Those whose findings have changed since they were last published.
    pub changed: BTreeSet<FileId>,
}

impl Findings {
    /// With the root that has found each, in the order of the roots.
    pub fn in_file(&self, file: FileId) -> impl Iterator<Item = (&str, &Diagnostic)> {
        let lists = self.by_file.get(&file).into_iter().flatten();
        lists.flat_map(|(root, all)| all.iter().map(|it| (root.as_str(), it)))
    }

    /// How many roots have found something in it.
    pub fn finders(&self, file: FileId) -> usize {
        self.by_file.get(&file).map_or(0, BTreeMap::len)
    }

    pub fn replace(&mut self, root: &str, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        let mut new = BTreeMap::<_, Vec<_>>::new();
        for file in self.by_root.remove(root).unwrap_or_default() {
            new.insert(file, Vec::new());
        }
        diagnostics.into_iter().for_each(|it| new.entry(it.span.file).or_default().push(it));
        for (file, list) in new {
            let lists = self.by_file.entry(file).or_default();
            if lists.remove(root).unwrap_or_default() != list {
                self.changed.insert(file);
            }
            if !list.is_empty() {
                lists.insert(root.into(), list);
                self.by_root.entry(root.into()).or_default().push(file);
            }
        }
    }

    /// For a file whose text has changed, so that their places no longer hold.
    pub fn forget_file(&mut self, file: FileId) {
        if self.by_file.remove(&file).is_some_and(|it| !it.is_empty()) {
            self.changed.insert(file);
        }
    }
}

//! The files that an analysis has read.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use toscope_base::source::{FileId, SourceFile};
use toscope_model::workspace::ImportGraph;

#[derive(Default)]
pub struct Reads {
    /// The entry file, and those that are no units.
    own: Vec<FileId>,
    /// One set for all roots that import the same, so that a change costs nothing for each import.
    imported: Arc<FxHashSet<FileId>>,
}

impl Reads {
    pub fn of(graph: &ImportGraph) -> Self {
        let own = [&*graph.entry().source].into_iter().chain(besides_units(graph));
        let imported = || graph.units.iter().skip(1).map(|unit| unit.source.id()).collect();
        Self {
            own: own.map(SourceFile::id).collect(),
            imported: graph.units.remember((), imported),
        }
    }

    pub fn has(&self, file: FileId) -> bool {
        self.own.contains(&file) || self.imported.contains(&file)
    }

    pub fn add(&mut self, file: FileId) {
        if !self.has(file) {
            self.own.push(file);
        }
    }
}

/// Its units first.
pub fn sources_in(graph: &ImportGraph) -> impl Iterator<Item = &SourceFile> {
    graph.units.iter().map(|unit| &*unit.source).chain(besides_units(graph))
}

fn besides_units(graph: &ImportGraph) -> impl Iterator<Item = &SourceFile> {
    let of_package = graph.package.iter().flat_map(|package| &package.sources);
    of_package.chain(&graph.other_sources).map(|it| &**it)
}

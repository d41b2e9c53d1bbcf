//! Finds the errors and warnings that are about a value or a node, without a search through all.

use rustc_hash::FxHashMap;
use toscope_base::ItemPath;
use toscope_base::diagnostic::Severity;
use toscope_base::source::{FileId, Span};

use crate::analysis::Analysis;

/// It holds indices into the diagnostics of an analysis.
#[derive(Default)]
pub(super) struct ProblemIndex {
    /// Each file's are in the order of their starts.
    by_file: FxHashMap<FileId, Vec<(Span, usize)>>,
    /// By a top-level item, with its file.
    by_item: FxHashMap<ItemPath, Vec<usize>>,
}

impl ProblemIndex {
    pub fn new(analysis: &Analysis) -> Self {
        let mut this = Self::default();
        let all = analysis.diagnostics().iter().enumerate();
        for (index, problem) in all.filter(|(_, it)| it.severity != Severity::Info) {
            this.by_file.entry(problem.span.file).or_default().push((problem.span, index));
            if let Some(subject) = &problem.subject {
                let file = subject.file().unwrap_or(analysis.entry().path());
                this.by_item.entry(subject.truncated(1).in_file(file)).or_default().push(index);
            }
        }
        this.by_file.values_mut().for_each(|all| all.sort_by_key(|(span, _)| span.start));
        this
    }

    pub fn within(&self, outer: Span) -> Vec<usize> {
        let all = self.by_file.get(&outer.file).map_or(&[][..], Vec::as_slice);
        let later = &all[all.partition_point(|(span, _)| span.start < outer.start)..];
        let near = later.iter().take_while(|(span, _)| span.start <= outer.end);
        near.filter(|(span, _)| outer.contains(*span)).map(|&(_, index)| index).collect()
    }

    pub fn about(&self, item: &ItemPath) -> &[usize] {
        self.by_item.get(item).map_or(&[], Vec::as_slice)
    }
}

//! What the fuzz targets share: a project made from bytes, and what must hold of any analysis.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use toscope_core::{Analysis, Patch, Span, Workspace};

pub const ENTRY: &str = "main.yaml";
/// What follows this line is a second file, for the entry file to import.
const NEXT_FILE: &[u8] = b"\n# file: types.yaml\n";

thread_local! {
    /// Kept between inputs, as in the editor, so that the built-in profiles are read once.
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

pub fn analyze(data: &[u8]) -> Analysis {
    let end = data.windows(NEXT_FILE.len()).position(|it| it == NEXT_FILE).unwrap_or(data.len());
    WORKSPACE.with_borrow_mut(|workspace| {
        workspace.set_bytes("types.yaml", data[end..].into());
        workspace.set_bytes(ENTRY, data[..end].into());
        workspace.analyze(ENTRY)
    })
}

/// The analysis of the same project with `patches` applied.
pub fn patched(analysis: &Analysis, patches: &[Patch]) -> Analysis {
    WORKSPACE.with_borrow_mut(|workspace| {
        for file in patches.iter().filter_map(|patch| analysis.file(patch.span.file)) {
            workspace.set_file(file.path(), file.patched(patches));
        }
        workspace.analyze(ENTRY)
    })
}

pub fn check_diagnostics(analysis: &Analysis) {
    for problem in analysis.diagnostics() {
        let hints = problem.hints.iter().filter_map(|hint| hint.span);
        hints.chain([problem.span]).for_each(|span| check_span(analysis, span));
        problem.fixes.iter().for_each(|fix| check_patches(analysis, &fix.patches));
    }
}

pub fn check_span(analysis: &Analysis, span: Span) {
    let text = analysis.file(span.file).map(|file| file.text().get(span.range()));
    assert!(text.flatten().is_some(), "{span:?} is not a range of its file");
}

pub fn check_patches(analysis: &Analysis, patches: &[Patch]) {
    let mut spans: Vec<_> = patches.iter().map(|patch| patch.span).collect();
    spans.sort();
    spans.iter().for_each(|&span| check_span(analysis, span));
    let overlap = |pair: &[Span]| pair[0].file == pair[1].file && pair[0].end > pair[1].start;
    assert!(!spans.windows(2).any(overlap), "patches overlap: {patches:?}");
}

/// Choices that follow from the input, so that an input is a plain template and always does the same.
pub struct Dice(DefaultHasher);

impl Dice {
    pub fn new(data: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        data.hash(&mut hasher);
        Self(hasher)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.write_u8(1);
        self.0.finish() as usize % limit.max(1)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }
}

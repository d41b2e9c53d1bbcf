//! Adds up text edits made one after another into patches of the original text.

use std::ops::Range;

use toscope_base::sort::LeanSort;
use toscope_base::source::{Patch, SourceFile};

/// Replaces a range by text whose lines end in LF.
pub(super) type TextEdit = (Range<usize>, String);

/// In order and apart, as ranges of the first text.
#[derive(Clone, Default)]
pub(super) struct EditLog(Vec<TextEdit>);

impl EditLog {
    /// Makes `edits`, which do not overlap, in `text`, which is the result of all before.
    pub fn apply(&mut self, text: &mut String, mut edits: Vec<TextEdit>, newline: &str) {
        edits.lean_sort_by_key(|(range, _)| (range.start, range.end));
        for (range, new) in edits.into_iter().rev() {
            let new = new.replace('\n', newline);
            self.record(text, range.clone(), &new);
            text.replace_range(range, &new);
        }
    }

    fn record(&mut self, text: &str, range: Range<usize>, new: &str) {
        // The earlier edits that this one touches become one with it.
        let (mut joined, mut touched) = (range.clone(), 0..0);
        let (mut growth, mut growth_before) = (0, 0);
        for (old, written) in &self.0 {
            let start = old.start.saturating_add_signed(growth);
            let end = start + written.len();
            if start > range.end {
                break;
            }
            growth += written.len() as isize - old.len() as isize;
            touched.end += 1;
            if end < range.start {
                (touched.start, growth_before) = (touched.end, growth);
            } else {
                joined = joined.start.min(start)..joined.end.max(end);
            }
        }
        let written =
            [&text[joined.start..range.start], new, &text[range.end..joined.end]].concat();
        let old = joined.start.saturating_add_signed(-growth_before)
            ..joined.end.saturating_add_signed(-growth);
        self.0.splice(touched, [(old, written)]);
    }

    pub fn into_patches(self, first: &SourceFile) -> Vec<Patch> {
        let changed = self.0.into_iter().filter(|(old, new)| first.text()[old.clone()] != *new);
        changed.map(|(old, text)| Patch { span: first.span(old), text }).collect()
    }
}

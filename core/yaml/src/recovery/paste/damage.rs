//! Reports damage, and picks among the ways to undo it.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::{Patch, SourceFile, Span};

use crate::recovery::line::all_lines;
use crate::recovery::regularity::{LineShape, irregularities, usual_step};
use crate::recovery::window::first_error;

pub(super) fn damage(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Rule::PasteDamage, span, message)
}

/// Of several ways to repair `file`, the one that leaves the most regular text, and whether that is
/// YAML.
pub(super) fn most_regular(
    file: &SourceFile,
    ways: impl IntoIterator<Item = Vec<Patch>>,
) -> Option<(Vec<Patch>, bool)> {
    // Each way costs a reading of the whole file.
    let affordable = (4_000_000 / file.text().len().max(1)).max(2);
    let judged = ways.into_iter().take(affordable).map(|patches| {
        let repaired = SourceFile::new(file.id(), String::new(), file.patched(&patches));
        let stop = first_error(repaired.text()).map(|at| std::cmp::Reverse(repaired.line_of(at)));
        let shapes: Vec<_> = all_lines(&repaired).filter_map(|line| LineShape::of(&line)).collect();
        ((stop, irregularities(&shapes, usual_step(&shapes))), patches)
    });
    judged.min_by_key(|(score, _)| *score).map(|((stop, _), patches)| (patches, stop.is_none()))
}

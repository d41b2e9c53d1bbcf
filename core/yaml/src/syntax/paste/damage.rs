//! Reports damage, and picks among the ways to undo it.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::{Patch, SourceFile, Span};

use crate::syntax::line::all_lines;
use crate::syntax::shape::{Row, oddities, usual_step};
use crate::syntax::window::first_error;

pub(super) fn damage(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Rule::PasteDamage, span, message)
}

/// Of several ways to mend `file`, the one that leaves the tidiest text, and whether that is YAML.
pub(super) fn tidiest(
    file: &SourceFile,
    ways: impl IntoIterator<Item = Vec<Patch>>,
) -> Option<(Vec<Patch>, bool)> {
    // Each way costs a reading of the whole file.
    let affordable = (4_000_000 / file.text().len().max(1)).max(2);
    let judged = ways.into_iter().take(affordable).map(|patches| {
        let mended = SourceFile::new(file.id(), String::new(), file.patched(&patches));
        let stop = first_error(mended.text()).map(|at| std::cmp::Reverse(mended.line_of(at)));
        let rows: Vec<_> = all_lines(&mended).filter_map(|line| Row::of(&line)).collect();
        ((stop, oddities(&rows, usual_step(&rows))), patches)
    });
    judged.min_by_key(|(score, _)| *score).map(|((stop, _), patches)| (patches, stop.is_none()))
}

//! Damage that text takes on its way through web pages, chats and word processors.
//!
//! It is all over the file, so it gets one message and one fix. Some of it leaves valid YAML with
//! another meaning, so sound files come through here too, and must do so quickly.

mod curly_quotes;
mod fence;
mod line_numbers;
mod spaces;
mod tabs;

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::{Patch, SourceFile, Span};

use super::line::all_lines;
use super::shape::{Row, oddities, usual_step};
use super::window::first_error;
use super::{Finding, values};

/// `stop` is the line on which the parser stopped, if it did.
pub(super) fn find(file: &SourceFile, stop: Option<usize>) -> Option<Finding> {
    let text = file.text();
    let ascii = text.trim_start_matches('\u{feff}').is_ascii();
    stop.and_then(|_| fence::find(file))
        .or_else(|| line_numbers::find(file))
        .or_else(|| if ascii { None } else { spaces::find(file, stop) })
        .or_else(|| tabs::find(file, stop?))
        .or_else(|| if ascii { None } else { curly_quotes::find(file, stop) })
        .or_else(|| if stop.is_none() { placeholders(file) } else { None })
}

fn placeholders(file: &SourceFile) -> Option<Finding> {
    if !file.text().contains(" {{") {
        return None;
    }
    let mut found = all_lines(file).filter_map(|line| values::placeholder(&line));
    let Finding { mut diagnostic, mut mend } = found.next()?;
    mend.extend(found.flat_map(|other| other.mend));
    if mend.len() > 1 {
        diagnostic.fixes.clear();
        let label = format!("Put all {} placeholders in quotes", mend.len());
        return Some(Finding::fixed(diagnostic, label, mend));
    }
    Some(Finding { diagnostic, mend })
}

fn damage(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Rule::PasteDamage, span, message)
}

/// Of several ways to mend `file`, the one that leaves the tidiest text, and whether that is YAML.
fn tidiest(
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

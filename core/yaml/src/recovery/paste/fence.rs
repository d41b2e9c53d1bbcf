//! The fence of a Markdown code block, copied along with the code.

use toscope_base::source::SourceFile;

use super::damage::damage;
use crate::recovery::diagnosis::{Diagnosis, replace};
use crate::recovery::line::{Line, LineKind, all_lines};

pub(super) fn find(file: &SourceFile) -> Option<Diagnosis> {
    let text = file.text();
    if !text.contains("```") && !text.contains("~~~") {
        return None;
    }
    let fences: Vec<_> = all_lines(file).filter(is_fence).take(3).collect();
    let first = fences.first()?;
    let after = |line: &Line| file.line_range(line.number + 1).start;
    let top = text.len() - text.trim_start_matches('\u{feff}').len();
    let above = all_lines(file).take(first.number).filter(|line| line.kind == LineKind::Start);
    let (keys, others) = above.fold((0, 0), |(keys, others), line| {
        let is_key = line.is_entry() && !line.value.is_empty();
        (keys + usize::from(is_key), others + usize::from(!line.is_entry()))
    });
    let names_language = first.content().trim_end().ends_with(char::is_alphanumeric);
    let (head, tail) = match fences.get(1) {
        // Some YAML stands outside of the fence, and must not be lost.
        Some(second) if keys > others => {
            (first.start()..after(first), second.start()..after(second))
        }
        Some(second) => (top..after(first), second.start()..text.len()),
        None if keys > others && names_language => {
            (first.start()..after(first), text.len()..text.len())
        }
        None if keys > others => (top..top, first.start()..text.len()),
        None => (top..after(first), text.len()..text.len()),
    };
    let removed = [head, tail].into_iter().filter(|range| !range.is_empty());
    let repair: Vec<_> = removed.map(|range| replace(file.span(range), "")).collect();
    let lines = repair.iter().flat_map(|patch| file.slice(patch.span).lines());
    let label = if lines.filter(|line| !line.trim().is_empty()).count() > fences.len() {
        "Remove the fence and the text outside it"
    } else {
        "Remove the fence"
    };
    let span = first.span(first.indent_end..first.text.trim_end().len());
    let problem = damage(span, "this line is the fence of a Markdown code block, not YAML")
        .hint("keep only the text inside the fence");
    let diagnosis = Diagnosis::fixed(problem, label, repair);
    // Of several blocks, only the user knows which is wanted.
    Some(if fences.len() > 2 { diagnosis.without_fix() } else { diagnosis })
}

/// A description may hold Markdown of its own.
fn is_fence(line: &Line) -> bool {
    let content = line.content().trim_end();
    let language = content.trim_start_matches(['`', '~']).trim_start();
    (content.starts_with("```") || content.starts_with("~~~"))
        && language.chars().all(char::is_alphanumeric)
        && line.indent_end < 4
        && !matches!(line.kind, LineKind::Text { .. })
}

//! Damage that text takes on its way through web pages, chats and word processors.
//!
//! It is all over the file, so it gets one message and one fix. Some of it leaves valid YAML with
//! another meaning, so valid files come through here too, and must do so quickly.

mod curly_quotes;
mod damage;
mod fence;
mod line_numbers;
mod spaces;
mod tabs;

use toscope_base::source::SourceFile;

use super::diagnosis::Diagnosis;
use super::line::all_lines;
use super::values;

/// `stop` is the line on which the parser stopped, if it did.
pub(super) fn find(file: &SourceFile, stop: Option<usize>) -> Option<Diagnosis> {
    let text = file.text();
    let ascii = text.trim_start_matches('\u{feff}').is_ascii();
    stop.and_then(|_| fence::find(file))
        .or_else(|| line_numbers::find(file))
        .or_else(|| if ascii { None } else { spaces::find(file, stop) })
        .or_else(|| tabs::find(file, stop?))
        .or_else(|| if ascii { None } else { curly_quotes::find(file, stop) })
        .or_else(|| if stop.is_none() { placeholders(file) } else { None })
}

fn placeholders(file: &SourceFile) -> Option<Diagnosis> {
    if !file.text().contains(" {{") {
        return None;
    }
    let mut found = all_lines(file).filter_map(|line| values::placeholder(&line));
    let Diagnosis { mut diagnostic, mut repair } = found.next()?;
    repair.extend(found.flat_map(|other| other.repair));
    if repair.len() > 1 {
        diagnostic.fixes.clear();
        let label = format!("Put all {} placeholders in quotes", repair.len());
        return Some(Diagnosis::fixed(diagnostic, label, repair));
    }
    Some(Diagnosis { diagnostic, repair })
}

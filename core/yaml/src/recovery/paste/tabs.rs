//! Tabs for indentation.

use toscope_base::source::SourceFile;

use super::damage::{damage, most_regular};
use crate::recovery::diagnosis::Diagnosis;
use crate::recovery::line::{Line, LineKind, all_lines, column_after};

pub(super) fn find(file: &SourceFile, stop: usize) -> Option<Diagnosis> {
    if !file.text().contains('\t') {
        return None;
    }
    let lines: Vec<_> = all_lines(file).collect();
    let tabbed: Vec<_> = lines.iter().filter(|line| is_indented_with_tab(line)).collect();
    // The parser may stop at the value before the tab.
    let next = lines.iter().find(|line| line.number > stop && line.kind != LineKind::Blank);
    let last = next.map_or(stop, |next| next.number);
    let mut causes =
        tabbed.iter().filter(|line| line.kind != LineKind::Blank || line.number == stop);
    let first = causes.next().filter(|first| first.number <= last)?;
    let only_tabs = lines
        .iter()
        .all(|line| line.kind == LineKind::Blank || !line.text[..line.indent_end].contains(' '));
    // Four columns leave room for the `- ` of a list item before what is nested in it.
    let widths: &[usize] = if only_tabs { &[4, 2] } else { &[4, 2, 8, 3, 6, 1] };
    let ways = widths.iter().map(|&width| {
        let expand = |line: &&Line| {
            let end = blanks_end(line);
            let mut text = String::new();
            for c in line.text[..end].chars() {
                match c {
                    '\t' if text.ends_with('-') && only_tabs => text += &" ".repeat(width - 1),
                    '\t' => text += &" ".repeat(width - column_after(&text, width) % width),
                    _ => text.push(c),
                }
            }
            line.replace(0..end, text)
        };
        tabbed.iter().map(expand).collect()
    });
    let (repair, is_valid_yaml) = most_regular(file, ways)?;
    let message = match causes.count() {
        0 => "this line is indented with a tab".into(),
        more => format!("this line and {more} more are indented with tabs"),
    };
    let problem = damage(first.span(0..blanks_end(first)), message)
        .hint("YAML allows only spaces for indentation");
    let diagnosis = Diagnosis::fixed(problem, "Replace the tabs with spaces", repair);
    Some(if is_valid_yaml || only_tabs { diagnosis } else { diagnosis.without_fix() })
}

fn is_indented_with_tab(line: &Line) -> bool {
    match line.kind {
        // After the indentation of a block of text, a tab is part of the text.
        LineKind::Text { owner } => {
            line.text[..line.indent_end].find('\t').is_some_and(|at| at <= owner)
        }
        _ => line.text[..blanks_end(line)].contains('\t'),
    }
}

/// The blanks after the dash of a list item indent its keys.
fn blanks_end(line: &Line) -> usize {
    if line.kind == LineKind::Start && line.colon.is_some() { line.body } else { line.indent_end }
}

//! Line numbers, copied along with the text from a viewer that shows them.

use std::ops::Range;

use toscope_base::source::{Patch, SourceFile, Span};

use super::damage::{damage, most_regular};
use crate::recovery::diagnosis::{Diagnosis, replace};
use crate::recovery::line::{Line, LineKind, all_lines, is_blank};

/// The numbers start within this many lines; a page's heading may come before them.
const HEADING: usize = 12;
/// Fewer numbers in a row may be chance.
const MIN_NUMBERS: usize = 3;

pub(super) fn find(file: &SourceFile) -> Option<Diagnosis> {
    let starts_with_digit =
        |line: &str| line.trim_start_matches(is_blank).starts_with(|c: char| c.is_ascii_digit());
    // Spares a valid file the index of its lines.
    if !file.text().split(['\n', '\r']).take(2 * HEADING).any(starts_with_digit) {
        return None;
    }
    let mut top = all_lines(file).take(HEADING).take_while(|line| !is_parent(line));
    let first = top.find(|line| number_of(line).is_some())?;
    let lines: Vec<_> = all_lines(file).skip(first.number).collect();
    let start = number_of(&first)?.0;
    if is_alone(&first)
        && let Some(diagnosis) = on_lines_of_their_own(file, &lines, start)
    {
        return Some(diagnosis);
    }
    before_each_line(file, &lines, start)
}

/// Numbers under a key are its value.
fn is_parent(line: &Line) -> bool {
    line.is_entry()
        && number_of(line).is_none()
        && (line.value.is_empty() || line.value().starts_with(['|', '>', '[', '{']))
}

/// The number that `line` starts with, and where it ends.
fn number_of(line: &Line) -> Option<(usize, usize)> {
    let digits = line.content().bytes().take_while(u8::is_ascii_digit).count();
    Some((line.content()[..digits].parse::<u32>().ok()? as usize, line.indent_end + digits))
}

fn is_alone(line: &Line) -> bool {
    number_of(line).is_some_and(|(_, end)| line.text[end..].chars().all(is_blank))
}

/// In one column above the text, or each above its line.
fn on_lines_of_their_own(file: &SourceFile, lines: &[Line], start: usize) -> Option<Diagnosis> {
    let mut numbered: Vec<&Line> = Vec::new();
    for line in lines {
        if is_alone(line) && number_of(line)?.0 == start + numbered.len() {
            numbered.push(line);
        } else if line.number > numbered.last()?.number + 2 {
            break;
        }
    }
    if numbered.len() < MIN_NUMBERS {
        return None;
    }
    let removal = |range: Range<usize>| replace(file.span(range), "");
    let whole = |line: &Line| removal(line.start()..file.line_range(line.number + 1).start);
    // Such viewers draw a bar between the numbers and the text, and a heading above both.
    let bars = lines.iter().filter(|line| line.text.trim_end() == "|");
    let heading = all_lines(file).take(lines[0].number);
    let mut repair: Vec<Patch> = heading.map(|line| whole(&line)).collect();
    let label = if repair.is_empty() {
        "Remove the line numbers"
    } else {
        "Remove the line numbers and the heading"
    };
    repair.extend(numbered.iter().copied().chain(bars).map(whole));
    let column = numbered.iter().zip(lines).take_while(|(a, b)| a.number == b.number).last()?.0;
    let span = lines[0].span(0..0).to(column.span(0..column.text.len()));
    Some(if is_flat(file, &repair) {
        indentation_lost(file, span)
    } else {
        Diagnosis::fixed(damage(span, "line numbers were pasted with the text"), label, repair)
    })
}

fn before_each_line(file: &SourceFile, lines: &[Line], start: usize) -> Option<Diagnosis> {
    let said: Vec<_> = lines.iter().filter(|line| line.indent_end < line.text.len()).collect();
    // Some viewers number the blank lines too, and a copy may lack those.
    let mut expected = start;
    let mut rest = Vec::new();
    for line in &said {
        if let Some((number, end)) =
            number_of(line).filter(|(number, _)| (expected..expected + 4).contains(number))
        {
            expected = number + 1;
            rest.push((*line, end));
        }
    }
    if rest.len() < MIN_NUMBERS || rest.len() * 10 < said.len() * 9 {
        return None;
    }
    let after =
        |&(line, end): &(&Line<'_>, usize)| line.text[end..].trim_start_matches(' ').chars().next();
    let separator = after(&rest[0]).filter(|&c| ":.|│→)\t".contains(c));
    if let Some(separator) =
        separator.filter(|&c| rest.iter().all(|line| after(line).is_none_or(|other| other == c)))
    {
        for (line, end) in &mut rest {
            *end += line.text[*end..].find(separator).map_or(0, |at| at + separator.len_utf8());
        }
    }
    // A map whose keys are numbers has no keys after them.
    if !rest.iter().any(|(line, end)| line.text[*end..].contains(':')) {
        return None;
    }
    let gap =
        |&(line, end): &(&Line<'_>, usize)| line.text[end..].chars().position(|c| !is_blank(c));
    let cut = |width: &dyn Fn(usize) -> usize| {
        let patch = |&(line, end): &(&Line<'_>, usize)| {
            let blanks =
                line.text[end..].chars().take(width(line.column(end))).take_while(|&c| is_blank(c));
            line.replace(0..end + blanks.map(char::len_utf8).sum::<usize>(), "")
        };
        rest.iter().map(patch).collect::<Vec<_>>()
    };
    // The text starts either a fixed distance after the number, or in a fixed column.
    let distance = rest.iter().filter_map(gap).min()?;
    let column = rest.iter().filter_map(|line| Some(line.0.column(line.1) + gap(line)?)).min()?;
    let (repair, is_valid_yaml) =
        most_regular(file, [cut(&|_| distance), cut(&|end| column.saturating_sub(end))])?;
    let (first, end) = rest[0];
    let span = first.span(first.indent_end..end);
    Some(if is_flat(file, &repair) {
        indentation_lost(file, span)
    } else {
        let problem = damage(span, "line numbers were pasted with the text")
            .hint("each line starts with its number, which is not part of the YAML");
        let diagnosis = Diagnosis::fixed(problem, "Remove the line numbers", repair);
        if is_valid_yaml { diagnosis } else { diagnosis.without_fix() }
    })
}

/// Whether nothing is indented after `repair`, though some key has keys under it.
fn is_flat(file: &SourceFile, repair: &[Patch]) -> bool {
    let repaired = SourceFile::new(file.id(), String::new(), file.patched(repair));
    let lines: Vec<_> = all_lines(&repaired).filter(|line| line.kind != LineKind::Blank).collect();
    let opens =
        |pair: &[Line]| pair[0].colon.is_some() && pair[0].value.is_empty() && !pair[1].is_item();
    lines.iter().all(|line| line.indent_end == 0) && lines.windows(2).any(opens)
}

fn indentation_lost(file: &SourceFile, span: Span) -> Diagnosis {
    let problem =
        damage(span, "line numbers were pasted with the text, and its indentation is lost")
            .hint("YAML needs the indentation; copy the text again from the raw file");
    Diagnosis::unreadable(file, problem)
}

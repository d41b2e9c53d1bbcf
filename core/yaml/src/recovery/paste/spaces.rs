//! Characters that look like a space, or like nothing, where YAML needs a real space or none.

use std::ops::Range;

use toscope_base::source::SourceFile;

use super::damage::damage;
use crate::recovery::diagnosis::Diagnosis;
use crate::recovery::line::{
    Line, LineKind, all_lines, is_blank, is_invisible, is_unicode_space, quoted_strings,
};

pub(super) fn find(file: &SourceFile, stop: Option<usize>) -> Option<Diagnosis> {
    if !file.text().trim_start_matches('\u{feff}').contains(is_odd) {
        return None;
    }
    let (mut first, mut repair) = (None, Vec::new());
    for line in all_lines(file).filter(|line| line.text.contains(is_odd)) {
        let harmful = stop.is_some_and(|stop| line.number.abs_diff(stop) <= 1) || does_harm(&line);
        for place in places(&line) {
            let text = &line.text[place.clone()];
            let Some((at, odd)) = text.match_indices(is_odd).next() else { continue };
            if harmful && first.is_none() {
                first = Some(line.span(place.start + at..place.start + at + odd.len()));
            }
            let repaired = text.replace(is_unicode_space, " ").replace(is_invisible, "");
            repair.push(line.replace(place, repaired));
        }
    }
    let span = first?;
    let odd = file.slice(span).chars().next()?;
    let what = match odd {
        '\u{a0}' | '\u{202f}' => "a non-breaking space",
        _ if is_invisible(odd) => "an invisible character",
        _ => "a typographic space",
    };
    let problem = damage(
        span,
        format!("YAML reads {what} (U+{:04X}) here as part of the text", u32::from(odd)),
    )
    .hint("such characters come with text copied from a web page, a PDF or a word processor");
    let label = match is_invisible(odd) {
        true => "Remove the invisible characters",
        false => "Replace them with ordinary spaces",
    };
    Some(Diagnosis::fixed(problem, label, repair))
}

fn is_odd(c: char) -> bool {
    is_unicode_space(c) || is_invisible(c)
}

/// Whether the odd characters in the `places` of `line` change what it means, in a file that is
/// valid YAML as it stands. Prose has them for good reasons.
fn does_harm(line: &Line) -> bool {
    let before_value = &line.text[..line.value.start];
    match line.kind {
        LineKind::Start if line.is_entry() => {
            let marker = line.colon.unwrap_or(line.indent_end);
            let prose = line.value().contains(' ') && !line.value().starts_with(['[', '{', '"'])
                || line.content().starts_with("description:");
            let spaced = line.text[marker + 1..].starts_with(' ');
            // Text in any script may carry a mark of its direction.
            let only_marks =
                !line.text.contains(|c| is_odd(c) && !matches!(c, '\u{200e}' | '\u{200f}'));
            !((prose || only_marks) && spaced) || before_value[..marker].contains(is_odd)
        }
        // What is under a key would go on with the value above, or become the key's value.
        LineKind::Blank => line.text[..line.indent_end].contains(is_odd),
        _ => false,
    }
}

/// The parts of `line` in which no odd character is meant.
fn places(line: &Line) -> Vec<Range<usize>> {
    let in_brackets = line.value().starts_with(['[', '{']);
    if line.kind != LineKind::Start {
        return std::iter::once(0..line.indent_end).collect();
    }
    // Names in other scripts need joiners, and words in a key may be kept together.
    let is_name = |text: &str| text.chars().all(|c| c.is_ascii() || is_odd(c));
    let mut places = Vec::new();
    match line.colon {
        Some(colon)
            if !is_name(&line.text[line.body..colon])
                || line.text[line.body..].starts_with(['"', '\'']) =>
        {
            places.extend([0..line.body, colon..line.value.start]);
        }
        _ => places.push(0..line.value.start),
    }
    let Range { start, end } = line.value;
    let word = line.value().trim_end_matches(is_blank);
    let is_amount =
        word.starts_with(|c: char| c.is_ascii_digit()) && word.split(is_unicode_space).count() == 2;
    if in_brackets || word.starts_with(['"', '\'']) {
        let mut from = start;
        for string in quoted_strings(line.value()) {
            places.push(from..start + string.start);
            from = start + string.end;
        }
        places.push(from..end);
        places.retain(|place| is_name(&line.text[place.clone()]));
    } else if is_name(word)
        && !word.contains(' ')
        && (is_amount || !word.contains(is_unicode_space))
    {
        places.push(start..end);
    }
    places
}

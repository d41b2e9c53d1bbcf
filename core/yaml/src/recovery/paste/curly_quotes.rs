//! Typographic quotes in the place of YAML's own.

use std::ops::Range;

use toscope_base::source::SourceFile;

use super::damage::damage;
use crate::recovery::diagnosis::Diagnosis;
use crate::recovery::line::{Line, LineKind, all_lines, in_quotes, quoted_strings};

const DOUBLE: [char; 3] = ['“', '”', '„'];
const SINGLE: [char; 2] = ['‘', '’'];

pub(super) fn find(file: &SourceFile, stop: Option<usize>) -> Option<Diagnosis> {
    if !file.text().contains(is_curly) {
        return None;
    }
    let (mut first, mut repair) = (None, Vec::new());
    for line in
        all_lines(file).filter(|line| line.kind == LineKind::Start && line.text.contains(is_curly))
    {
        let failed = stop == Some(line.number);
        for quoted in quoted_values(&line) {
            let mut inside = line.text[quoted.clone()].chars();
            let (_, _, inside) = (inside.next(), inside.next_back(), inside.as_str());
            // A sentence in curly quotes may be a quotation, but a name or an amount is not.
            let sentence =
                inside.contains(' ') && !inside.starts_with(|c: char| c.is_ascii_digit());
            let prose = line.key() == Some("description");
            if failed || !(prose || sentence) {
                first.get_or_insert(line.span(quoted.clone()));
            }
            if !prose || inside.contains(": ") {
                repair.push(line.replace(quoted, in_quotes(inside)));
            }
        }
    }
    let problem =
        damage(first?, "curly quotes are not quotes to YAML, so they become part of the value")
            .hint("word processors and some web pages put them in the place of `\"` and `'`");
    Some(Diagnosis::fixed(problem, "Replace them with straight quotes", repair))
}

fn is_curly(c: char) -> bool {
    DOUBLE.contains(&c) || SINGLE.contains(&c)
}

/// The keys and values of `line` that have curly quotes around them, from end to end.
fn quoted_values(line: &Line) -> Vec<Range<usize>> {
    let whole = |range: Range<usize>| {
        (quoted_length(&line.text[range.clone()]) == Some(range.len())).then_some(range)
    };
    // In `- “a: b”` the colon is not that of a key.
    if let Some(item) = whole(line.body..line.value.end) {
        return vec![item];
    }
    let mut found = Vec::from_iter(line.colon.and_then(|colon| whole(line.body..colon)));
    let (value, start) = (line.value(), line.value.start);
    if !value.starts_with(['[', '{']) {
        found.extend(whole(line.value.clone()));
        return found;
    }
    let mut straight = quoted_strings(value).peekable();
    let mut done = 0;
    for (at, _) in value.match_indices(is_curly) {
        while straight.next_if(|string| string.end <= at).is_some() {}
        let free = at >= done && straight.peek().is_none_or(|string| string.start > at);
        if !free || !value[..at].trim_end().ends_with(['[', '{', ',', ':']) {
            continue;
        }
        let Some(length) = quoted_length(&value[at..]) else { break };
        done = at + length;
        if value[done..].trim_start().chars().next().is_none_or(|next| ",:]}".contains(next)) {
            found.push(start + at..start + done);
        }
    }
    found
}

/// The length of the text in curly quotes that `text` starts with.
fn quoted_length(text: &str) -> Option<usize> {
    let opener = text.chars().next()?;
    let family = [&DOUBLE[..], &SINGLE].into_iter().find(|family| family.contains(&opener))?;
    let start = opener.len_utf8();
    let mut closers =
        text[start..].match_indices(family).map(|(at, closer)| start + at + closer.len());
    // An apostrophe has a letter after it.
    closers.find(|&end| !text[end..].starts_with(char::is_alphanumeric))
}

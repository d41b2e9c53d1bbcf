//! Guesses about quoted strings: not closed, closed too early, or with a bad escape.

use std::ops::Range;

use super::diagnosis::{Diagnosis, error};
use super::line::{Line, LineKind, in_quotes, quoted_length, quoted_strings, short_excerpt};
use super::window::Window;

pub(super) fn guesses(window: &Window) -> Vec<Diagnosis> {
    let mut guesses = Vec::from_iter(bad_escape(window));
    for (index, line) in
        window.unread().filter(|(_, line)| !matches!(line.kind, LineKind::Text { .. }))
    {
        guesses.extend(stray_quote(line));
        guesses.extend(unclosed(window, index));
    }
    // A string that is not closed ends at the next quote, which may be far below.
    let above = window.upwards().filter(|&(index, line)| {
        index < window.last_read && !matches!(line.kind, LineKind::Text { .. })
    });
    guesses.extend(above.flat_map(|(index, _)| unclosed(window, index)).take(4));
    guesses
}

/// The quoted strings of `line`, as ranges of it.
fn strings(line: &Line) -> Vec<Range<usize>> {
    let Range { start, end } = line.value;
    if !line.value().starts_with(['"', '\'', '[', '{']) && line.kind != LineKind::Continued {
        return Vec::new();
    }
    quoted_strings(&line.text[start..end]).map(|at| start + at.start..start + at.end).collect()
}

fn unclosed(window: &Window, index: usize) -> Vec<Diagnosis> {
    let line = &window.lines[index];
    let mut guesses = Vec::new();
    let strings = strings(line);
    for string in strings.iter().rev().take(20).rev() {
        let text = &line.text[string.clone()];
        let (quote, inside) = text.split_at(1);
        let guess = |patch, hint: String| {
            let span = line.span(string.clone());
            let problem =
                error(span, format!("the quote `{quote}` that opens here is never closed"));
            Diagnosis::fixed(problem.hint(hint), format!("Add the closing `{quote}`"), vec![patch])
        };
        let close_at = |at: usize| {
            let end = string.start + text[..at].trim_end().len().max(1);
            let whole = short_excerpt(&line.text[string.start..end]);
            guess(line.insert(end, quote), format!("close it: `{whole}{quote}`"))
        };
        let in_brackets = string.start > line.value.start || line.kind == LineKind::Continued;
        if quoted_length(text).is_some() {
            // In `["a, "b"]` the quote of the next string has closed this one.
            let before = text[..text.len() - 1].trim_end().trim_end_matches(['[', '{', ' ']);
            let goes_on = !line.text[string.end..].trim_start().starts_with([',', ']', '}', ':']);
            if before.ends_with([',', ':']) && goes_on && string.end < line.value.end {
                guesses
                    .push(close_at(before[..before.len() - 1].trim_end_matches([']', '}']).len()));
            }
            continue;
        }
        if in_brackets || inside.ends_with([',', ']', '}']) {
            let ends = text.match_indices([',', ']', '}']).map(|(at, _)| at);
            // A pattern has commas and brackets of its own.
            guesses.extend(ends.clone().take(4).chain(ends.rev().take(3)).map(close_at));
        }
        let mut rest =
            window.below(index).take_while(|next| matches!(next.kind, LineKind::Text { .. }));
        if let Some(last) = rest.next().map(|next| rest.last().unwrap_or(next)) {
            let hint = format!("add `{quote}` where the text ends, on line {}", last.number + 1);
            guesses.push(guess(last.insert(last.text.trim_end().len(), quote), hint));
        } else if inside.ends_with(['"', '\''])
            && !inside.ends_with(quote)
            && inside.matches(['"', '\'']).count() == 1
        {
            let patch = line.replace(string.end - 1..string.end, quote);
            guesses.push(guess(
                patch,
                format!("it ends with the other kind of quote; use `{quote}` on both sides"),
            ));
        } else if inside.ends_with("\\\"") {
            let hint = "the `\\` before the last quote makes it part of the text; write `\\\\`";
            guesses.push(guess(line.insert(string.end - 1, "\\"), hint.into()));
        }
        if let Some(colon) = text.find(':').filter(|_| string.start == line.body) {
            guesses.push(close_at(colon));
        }
        guesses.extend(text.find(" #").map(close_at));
        guesses.push(close_at(text.len()));
    }
    guesses
}

/// `'it's'`, and `"a" b`.
fn stray_quote(line: &Line) -> Option<Diagnosis> {
    let value = line.value();
    let length = quoted_length(value)?;
    let (quote, after) = (&value[..1], value[length..].trim_start());
    if after.is_empty() || after.starts_with([',', ':', ']', '}']) {
        return None;
    }
    let closing = line.value.start + length - 1;
    if let Some(inside) = value[1..].strip_suffix(quote) {
        let escaped = if quote == "'" { "''" } else { "\\\"" };
        let repaired =
            format!("{quote}{}{quote}", inside.replace(escaped, quote).replace(quote, escaped));
        let problem = error(
            line.span(closing..closing + 1),
            format!("this `{quote}` ends the string too early"),
        )
        .hint(format!("inside these quotes, write it as `{escaped}`"));
        let patch = line.replace(line.value.clone(), repaired);
        return Some(Diagnosis::fixed(problem, format!("Write it as `{escaped}`"), vec![patch]));
    }
    let rest = line.span(line.value.end - after.len()..line.value.end);
    if after.starts_with('#') {
        let problem = error(rest, "a comment needs a space before its `#`");
        return Some(Diagnosis::fixed(problem, "Add a space", vec![line.insert(closing + 1, " ")]));
    }
    // Without a key it may as well be a quoted key that lacks its colon.
    if line.colon.is_none() && !line.is_item() {
        return None;
    }
    let problem = error(rest, format!("`{}` stands after the closing quote", short_excerpt(after)))
        .hint("a value that starts with a quote must end with it, so put quotes around all of it");
    let patch = line.replace(line.value.clone(), in_quotes(value));
    Some(Diagnosis::fixed(problem, "Put the whole value in quotes", vec![patch]))
}

fn bad_escape(window: &Window) -> Option<Diagnosis> {
    // The parser names the start of the string, which may go on for several lines.
    let first = window.stop_line();
    let rest =
        window.below(window.stop).take_while(|line| matches!(line.kind, LineKind::Text { .. }));
    let own = strings(first).into_iter().filter(|at| first.text[at.clone()].starts_with('"'));
    let mut parts: Vec<_> =
        own.filter(|at| at.end > window.stop_offset).take(1).map(|at| (first, at)).collect();
    if parts.first().is_some_and(|(_, at)| quoted_length(&first.text[at.clone()]).is_none()) {
        parts.extend(rest.map(|line| (line, 0..line.text.len())));
    }
    let bad: Vec<_> = parts
        .iter()
        .flat_map(|(line, part)| {
            bad_escapes(&line.text[part.clone()])
                .into_iter()
                .map(move |at| (*line, part.start + at))
        })
        .collect();
    let &(line, at) = bad.first()?;
    let escape = at..line.text.ceil_char_boundary(at + 2);
    let message = format!("`{}` has no meaning inside double quotes", &line.text[escape.clone()]);
    let problem = error(line.span(escape), message)
        .hint("a backslash starts an escape there; write `\\\\`, or use single quotes");
    // In `"C:\dir\new"` the `\n` is no more meant as an escape than the `\d`.
    if let [(_, string)] = &parts[..]
        && let Some(inside) = line.text[string.clone()][1..].strip_suffix('"')
        && !inside.contains("\\\\")
        && !inside.contains("\\\"")
    {
        let patch = line.replace(string.clone(), in_quotes(inside));
        return Some(Diagnosis::fixed(problem, "Use single quotes", vec![patch]));
    }
    let patches = bad.iter().map(|(line, at)| line.insert(*at, "\\")).collect();
    Some(Diagnosis::fixed(problem, "Double the backslash", patches))
}

/// The backslashes in `text` that start no escape of YAML 1.2, section 5.7.
fn bad_escapes(text: &str) -> Vec<usize> {
    let (bytes, mut from, mut bad) = (text.as_bytes(), 0, Vec::new());
    while let Some(at) = (from..bytes.len()).find(|&at| bytes[at] == b'\\') {
        let hex = |count: usize| {
            let digits = bytes.get(at + 2..at + 2 + count);
            digits.is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
        };
        let good = match bytes.get(at + 1) {
            Some(b'x') => hex(2),
            Some(b'u') => hex(4),
            Some(b'U') => hex(8),
            next => next.is_none_or(|byte| b"0abt\tnvfre \"/\\N_LP".contains(byte)),
        };
        bad.extend((!good).then_some(at));
        from = at + 2;
    }
    bad
}

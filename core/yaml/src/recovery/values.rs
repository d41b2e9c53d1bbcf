//! Guesses about text that needs quotes: a colon inside it, or a reserved character at its start.

use std::ops::Range;

use toscope_base::diagnostic::Diagnostic;

use super::diagnosis::{Diagnosis, error};
use super::line::{Line, LineKind, in_quotes, is_block_header, is_name, short_excerpt};
use super::window::Window;

pub(super) fn guesses(window: &Window) -> Vec<Diagnosis> {
    let mut guesses = Vec::new();
    for (index, line) in window.unread() {
        match line.kind {
            LineKind::Start => {
                guesses.extend(template_statement(line));
                guesses.extend(needs_own_line(window, index));
                guesses.extend(reserved_start(line, line.value.clone()));
                guesses.extend(inner_colon(window, index));
            }
            LineKind::Continued => guesses.extend(colon_in_long_text(window, index)),
            _ => {}
        }
    }
    guesses.extend(reserved_in_brackets(window));
    guesses
}

/// Whether `value` starts like `{{ name }}` of Jinja, Helm and their kin.
pub(super) fn is_placeholder(value: &str) -> bool {
    let inside = value.strip_prefix("{{").and_then(|rest| rest.split_once("}}"));
    inside.is_some_and(|(inside, _)| !inside.contains(": ")) || value.starts_with("{%")
}

/// A placeholder as a whole value is YAML, but means a map whose key is a map.
pub(super) fn placeholder(line: &Line) -> Option<Diagnosis> {
    let value = line.value();
    let plain = line.kind == LineKind::Start && line.is_entry() && is_placeholder(value);
    plain.then(|| reserved_start(line, line.value.clone())).flatten()
}

fn template_statement(line: &Line) -> Option<Diagnosis> {
    if !is_placeholder(line.content()) || line.content().contains("}}:") {
        return None;
    }
    let whole = line.indent_end..line.text.len();
    let problem =
        error(line.span(whole.clone()), "this line is for a template engine, and is not YAML")
            .hint("render the template first, and open the result");
    Some(Diagnosis { diagnostic: problem, repair: vec![line.replace(whole, "")] })
}

/// A list item or the text of a block scalar on the line of its key.
fn needs_own_line(window: &Window, index: usize) -> Option<Diagnosis> {
    let line = &window.lines[index];
    let (marker, rest) = line.value().split_once(' ').filter(|_| line.colon.is_some())?;
    let (start, message) = match marker {
        "-" => (line.value.start, "a list cannot start on the line of its key".into()),
        // `> 5` is a comparison.
        _ if is_block_header(marker) && rest.starts_with(char::is_alphabetic) => {
            (line.value.end - rest.len(), format!("text cannot follow `{marker}` on the same line"))
        }
        _ => return None,
    };
    let key = line.column(line.body);
    let next =
        window.below(index).next().filter(|next| next.indent() + usize::from(next.is_item()) > key);
    let line_break =
        window.file.newline().to_owned() + &" ".repeat(next.map_or(key + 2, Line::indent));
    let problem = error(line.span(start..line.value.end), message).hint(format!(
        "start it on the next line; if the `{marker}` is part of a text, put that in quotes"
    ));
    let patch = line.replace(line.text[..start].trim_end().len()..start, line_break);
    Some(Diagnosis::fixed(problem, "Move it to the next line", vec![patch]))
}

fn reserved_start(line: &Line, range: Range<usize>) -> Option<Diagnosis> {
    let value = &line.text[range.clone()];
    let first = value.chars().next()?;
    let span = line.span(range.clone());
    let quote_it = format!("put it in quotes: `{}`", in_quotes(&short_excerpt(value)));
    let problem = match first {
        '{' if is_placeholder(value) => error(
            span,
            format!("YAML reads the `{}` of this placeholder as the start of a map", &value[..2]),
        )
        .hint(format!("render the template first, or {quote_it}")),
        '`' => error(span, "text cannot start with a backtick unless it is in quotes")
            .hint("YAML's quotes are `\"` and `'`"),
        '|' | '>' if is_block_header(value) => return None,
        '-' if value != "-" && !value.starts_with("- ") => return None,
        '!' if value.starts_with("!!") => return None,
        '*' if is_name(&value[1..]) => return None,
        '?' if !value.starts_with("? ") && value != "?" => return None,
        '[' | '{' if value.ends_with([']', '}', ',']) || !value.contains([']', '}']) => {
            return None;
        }
        '@' | '%' | '*' | '&' | '!' | '|' | '>' | ',' | '-' | '?' | '[' | ']' | '{' | '}' => {
            error(span, format!("text cannot start with `{first}` unless it is in quotes"))
                .hint(quote_it)
        }
        _ => return None,
    };
    Some(quoted(problem, line, range))
}

/// A key, or an entry inside brackets, that starts with a reserved character.
fn reserved_in_brackets(window: &Window) -> Option<Diagnosis> {
    let (line, start) = (window.stop_line(), window.stop_offset);
    let rest = line.text.get(start..line.value.end)?;
    let length = match line.colon {
        Some(colon) if start == line.body => colon - start,
        _ => rest.find([',', ']', '}']).unwrap_or(rest.len()),
    };
    let text = rest[..length].trim_end();
    text.starts_with(['@', '%', '`', '*', '|', '>'])
        .then(|| reserved_start(line, start..start + text.len()))?
}

/// `a: b: c` is text with a colon in it, or a map on the line of its key. The likelier comes first.
fn inner_colon(window: &Window, index: usize) -> Vec<Diagnosis> {
    let line = &window.lines[index];
    let value = line.value();
    let Some((outer, at)) =
        line.key().zip(value.find(": ").or(value.strip_suffix(':').map(str::len)))
    else {
        return Vec::new();
    };
    if value.starts_with(['"', '\'', '[', '{']) {
        return Vec::new();
    }
    let (outer, key, rest) = (short_excerpt(outer), &value[..at], value[at + 1..].trim_start());
    let colon = line.span(line.value.start + at..line.value.start + at + 1);
    let message = format!("the value of `{outer}` has a `:` in it, so it needs quotes");
    let problem =
        error(colon, message).hint(format!("write `{}`", in_quotes(&short_excerpt(value))));
    let mut text = quoted(problem, line, line.value.clone());
    if !is_name(key) {
        return vec![text];
    }
    let problem =
        error(colon, format!("`{outer}` and `{}` are two keys on one line", short_excerpt(key)));
    let column = line.column(line.body);
    let child = window.below(index).next().map(Line::indent).filter(|&indent| indent > column);
    let fits_braces = rest.starts_with(['[', '{', '"', '\'']) || !rest.contains([',', '[', '{']);
    let mut map = if child.is_none() && !rest.is_empty() && fits_braces {
        let patch = line.replace(line.value.clone(), format!("{{ {value} }}"));
        let problem = problem.hint(format!("write `{{ {} }}`", short_excerpt(value)));
        Diagnosis::fixed(problem, "Put it in braces", vec![patch])
    } else {
        // The lines below are beside a key that has its value, and under one that has none.
        let indent = match child {
            Some(child) if rest.is_empty() => column + (child - column).div_ceil(2),
            child => child.unwrap_or(column + 2),
        };
        let gap = line.text[..line.value.start].trim_end().len()..line.value.start;
        let patch = line.replace(gap, window.file.newline().to_owned() + &" ".repeat(indent));
        let problem = problem.hint("give it a line of its own");
        Diagnosis::fixed(problem, "Move it to the next line", vec![patch])
    };
    if window.vocabulary.is_some_and(|it| it.is_keyword(key, rest)) {
        map.diagnostic = map.diagnostic.hint("if this is text, put it in quotes");
        return vec![map, text];
    }
    let hint = format!("if `{}` is a key, give it a line of its own", short_excerpt(key));
    text.diagnostic = text.diagnostic.hint(hint);
    vec![text, map]
}

/// A colon on a later line of unquoted text.
fn colon_in_long_text(window: &Window, index: usize) -> Option<Diagnosis> {
    let line = &window.lines[index];
    let colon = line.colon?;
    let mut own = window.lines[..index].iter().rev().filter(|line| line.kind == LineKind::Start);
    let first = own.next()?;
    // A name with spaces in it may just as well be a key that is indented wrongly.
    if line.value.is_empty()
        && window
            .below(index)
            .next()
            .is_some_and(|next| next.is_entry() && next.indent() > line.indent())
    {
        return None;
    }
    let patch = if first.colon.is_some() {
        let header = format!(">-{}{}", window.file.newline(), &line.text[..line.indent_end]);
        first.insert(first.value.start, header)
    } else {
        let owner = own.next().filter(|owner| owner.colon.is_some() && owner.value.is_empty())?;
        owner.insert(owner.colon? + 1, " >-")
    };

    let problem = error(line.span(colon..colon + 1), "text without quotes cannot have a `:` in it")
        .hint("put `>-` after the key, and the text on the lines below it");
    Some(Diagnosis::fixed(problem, "Make it a block of text", vec![patch]))
}

fn quoted(problem: Diagnostic, line: &Line, range: Range<usize>) -> Diagnosis {
    let patch = line.replace(range.clone(), in_quotes(&line.text[range]));
    Diagnosis::fixed(problem, "Put it in quotes", vec![patch])
}

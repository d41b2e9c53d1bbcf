//! Guesses about `[ ]` and `{ }`: a bracket too few or too many, and missing commas.

use toscope_base::source::Span;

use super::diagnosis::{Diagnosis, error};
use super::line::{Line, LineKind, is_name, quoted_strings, short_excerpt};
use super::values;
use super::window::Window;

pub(super) fn guesses(window: &Window) -> Vec<Diagnosis> {
    let mut scan = Scan { open: Vec::new(), guesses: Vec::new(), stop_is_inside: false };
    let mut previous = None;
    for (index, line) in window.lines.iter().enumerate() {
        if matches!(line.kind, LineKind::Blank | LineKind::Text { .. }) {
            continue;
        }
        if let Some(previous) = previous {
            scan.abandon(previous, Some(line));
        }
        if index > window.stop && scan.open.is_empty() {
            break;
        }
        scan.line(line, (index == window.stop).then_some(window.stop_offset));
        previous = Some(line);
    }
    if let Some(last) = previous.filter(|_| window.reaches_end()) {
        scan.abandon(last, None);
    }
    let mut guesses = scan.guesses;
    if scan.stop_is_inside {
        guesses.extend(tight_colon(window));
        guesses.extend(missing_braces(window));
        guesses.extend(commas(window));
    }
    guesses
}

/// Pairs brackets as a reader does, who goes by the indentation too.
struct Scan<'a> {
    open: Vec<Bracket<'a>>,
    guesses: Vec<Diagnosis>,
    stop_is_inside: bool,
}

#[derive(Clone, Copy)]
struct Bracket<'a> {
    line: &'a Line<'a>,
    at: usize,
}

/// More than this many problems in one window are not typos.
const MAX_GUESSES: usize = 16;

impl<'a> Scan<'a> {
    fn line(&mut self, line: &'a Line<'a>, stop: Option<usize>) {
        let from = if self.open.is_empty() { line.value.start } else { line.indent_end };
        let text = &line.text[from..line.value.end];
        let closes_only = line.colon.is_none() && text.trim_end_matches([']', '}', ',']).is_empty();
        let opens = text.starts_with(['[', '{']) && line.kind == LineKind::Start;
        if self.open.is_empty() && (!(opens || closes_only) || values::is_placeholder(text)) {
            return;
        }
        self.stop_is_inside |= stop.is_some_and(|stop| stop > from || !self.open.is_empty());
        let mut strings = quoted_strings(text).peekable();
        for (at, bracket) in text.match_indices(['[', '{', ']', '}']) {
            while strings.next_if(|string| string.end <= at).is_some() {}
            if strings.peek().is_some_and(|string| string.start < at) {
                continue;
            }
            let here = Bracket { line, at: from + at };
            match bracket {
                "[" | "{" => self.open.push(here),
                _ if self.guesses.len() < MAX_GUESSES => self.close(here),
                _ => return,
            }
        }
    }

    fn close(&mut self, closer: Bracket<'a>) {
        let Bracket { line, at } = closer;
        let Some(opener) = self.open.pop() else {
            let message = format!("this `{}` closes nothing", closer.text());
            let problem = error(line.span(at..at + 1), message)
                .hint("remove it, or add the bracket that it should close");
            let patch = line.replace(at..at + 1, "");
            return self.guesses.push(Diagnosis::fixed(problem, "Remove it", vec![patch]));
        };
        let needed = opener.closer();
        if needed == closer.text() {
            return;
        }
        let end = line.text[..at].trim_end().len().max(line.indent_end);
        let outer_fits = self.open.last().is_some_and(|outer| outer.closer() == closer.text());
        if outer_fits {
            self.open.pop();
            self.guesses.push(opener.unclosed(line, end, needed));
        }
        let message =
            format!("this `{}` does not match the `{}` that is open", closer.text(), opener.text());
        let hint = format!(
            "the `{}` on line {} needs a `{needed}`",
            opener.text(),
            opener.line.number + 1
        );
        let problem = error(line.span(at..at + 1), message).hint_at(opener.span(), hint);
        for (label, text) in [(format!("Change to `{needed}`"), needed), ("Remove it".into(), "")] {
            self.guesses.push(Diagnosis::fixed(
                problem.clone(),
                label,
                vec![line.replace(at..at + 1, text)],
            ));
        }
    }

    /// Gives up on the brackets that `next` is not indented enough to lie in.
    fn abandon(&mut self, last: &'a Line<'a>, next: Option<&Line>) {
        let outside = |opener: &Bracket| {
            next.is_none_or(|next| {
                let owner = match opener.line.colon {
                    Some(_) => opener.line.column(opener.line.body),
                    None => opener.line.indent(),
                };
                if next.content().starts_with([']', '}']) {
                    next.indent() < opener.line.indent()
                } else {
                    next.indent() <= owner
                        && (next.is_entry()
                            || next.indent() < owner
                            || !last.value().ends_with(','))
                }
            })
        };
        let kept = self.open.iter().rposition(|opener| !outside(opener)).map_or(0, |at| at + 1);
        let abandoned = self.open.split_off(kept);
        if let Some(innermost) = abandoned.last().filter(|_| self.guesses.len() < MAX_GUESSES) {
            let mut closers: String =
                abandoned.iter().rev().map(|opener| opener.closer()).collect();
            let end = last.text[..last.value.end].trim_end_matches(',').len();
            if innermost.line.text[innermost.at + 1..].starts_with(' ') {
                closers.insert(0, ' ');
            }
            self.guesses.push(innermost.unclosed(last, end, &closers));
        }
    }
}

impl Bracket<'_> {
    fn text(&self) -> &str {
        &self.line.text[self.at..=self.at]
    }

    fn span(&self) -> Span {
        self.line.span(self.at..self.at + 1)
    }

    fn closer(&self) -> &'static str {
        if self.text() == "[" { "]" } else { "}" }
    }

    fn unclosed(&self, line: &Line, end: usize, closers: &str) -> Diagnosis {
        let message = format!("the `{}` that opens here is never closed", self.text());
        let name = closers.trim_start();
        let hint = format!("add `{name}` where the value ends, on line {}", line.number + 1);
        let problem = error(self.span(), message).hint_at(line.span(end..end), hint);
        Diagnosis::fixed(
            problem,
            format!("Add the closing `{name}`"),
            vec![line.insert(end, closers)],
        )
    }
}

/// `{ concat:[a, b] }`
fn tight_colon(window: &Window) -> Option<Diagnosis> {
    let (line, stop) = (window.stop_line(), window.stop_offset);
    let is_tight =
        |at: &usize| line.text.get(*at..*at + 2).is_some_and(|it| it == ":[" || it == ":{");
    let colon = [stop, stop.saturating_sub(1)].into_iter().find(is_tight)?;
    let key = line.text[..colon].rsplit([' ', '{', '[', ',']).next().filter(|it| is_name(it));
    let message = match key {
        Some(key) => format!("the `:` after `{}` needs a space after it", short_excerpt(key)),
        None => "this `:` needs a space after it".into(),
    };
    let problem = error(line.span(colon..colon + 1), message)
        .hint("some tools read it without one, but YAML 1.2 does not");
    Some(Diagnosis::fixed(problem, "Add a space", vec![line.insert(colon + 1, " ")]))
}

/// `{ a: b: c }`, where the parser stops at the second colon.
fn missing_braces(window: &Window) -> Option<Diagnosis> {
    let line = window.stop_line();
    let (before, after) = line.text.get(..line.value.end)?.split_at_checked(window.stop_offset)?;
    let (outer, key) = before.rsplit_once(' ').filter(|_| after.starts_with(':'))?;
    if !outer.trim_end().ends_with(':') || !is_name(key) {
        return None;
    }
    let strings: Vec<_> = quoted_strings(after).collect();
    let mut depth = 0;
    let ends_value = |&(at, c): &(usize, char)| {
        let is_quoted = strings.binary_search_by(|it| it.start.max(at.min(it.end - 1)).cmp(&at));
        match c {
            _ if is_quoted.is_ok() => return false,
            '[' | '{' => depth += 1,
            ']' | '}' => depth -= 1,
            _ => {}
        }
        depth < 0 || depth == 0 && c == ','
    };
    let length = after.char_indices().find(ends_value).map_or(after.len(), |(at, _)| at);
    let (start, end) = (before.len() - key.len(), before.len() + after[..length].trim_end().len());
    let message = format!("the key `{}` needs braces of its own", short_excerpt(key));
    let problem = error(line.span(start..before.len()), message)
        .hint(format!("write `{{ {} }}`", short_excerpt(&line.text[start..end])));
    let patches = vec![line.insert(start, "{ "), line.insert(end, " }")];
    Some(Diagnosis::fixed(problem, "Put it in braces", patches))
}

fn commas(window: &Window) -> Vec<Diagnosis> {
    let line = window.stop_line();
    let missing = |line: &Line, end: usize| {
        let start = line.text[..end].rfind([' ', '[', '{']).map_or(0, |at| at + 1);
        let problem = error(line.span(start..end), "a comma is missing after this value")
            .hint("inside brackets, commas separate the entries, even on separate lines");
        Diagnosis::fixed(problem, "Add a comma", vec![line.insert(end, ",")])
    };
    let mut guesses = Vec::new();
    let (before, after) = line.text.split_at(window.stop_offset);
    if after.starts_with(',') {
        let comma = window.stop_offset..window.stop_offset + 1;
        let problem = error(line.span(comma.clone()), "no value comes before this comma");
        guesses.push(Diagnosis::fixed(problem, "Remove it", vec![line.replace(comma, "")]));
    }
    // In `{a: 1 b: 2}` the parser stops at the second colon.
    let before =
        if after.starts_with(':') { before.trim_end_matches(|c| c != ' ') } else { before };
    if !before.trim().is_empty() {
        guesses.push(missing(line, before.trim_end().len()));
    }
    let above = window.upwards().find(|&(index, _)| index < window.stop);
    guesses.extend(above.map(|(_, above)| missing(above, above.value.end)));
    guesses
}

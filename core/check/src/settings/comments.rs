//! Reads the `# toscope: ignore[CODE, ...]` comments of a file.

use std::ops::Range;

use toscope_base::diagnostic::{Diagnostic, Rule, closest, excerpt};
use toscope_base::source::{SourceFile, Span};
use toscope_model::config::is_adjustable;
use toscope_model::workspace::Unit;

const MARK: &str = "toscope:";
const BLANKS: [char; 2] = [' ', '\t'];
/// What other tools call it, beside the right word.
const VERBS: [&str; 5] = ["ignore", "disable", "noqa", "allow", "skip"];

/// One code of a comment.
#[derive(Clone)]
pub(super) struct Ignore {
    pub rule: Rule,
    /// The line that it holds for, counted from 0.
    pub line: usize,
    /// Of the code.
    pub span: Span,
    /// What has to go for the file to be without it.
    pub removal: Span,
    pub is_used: bool,
}

/// In the order of their lines. Those that are malformed go to `problems`.
pub(super) fn read_ignores(unit: &Unit, problems: &mut Vec<Diagnostic>) -> Vec<Ignore> {
    let (file, text) = (&*unit.source, unit.source.text());
    let mut ignores = Vec::new();
    // Where the last comment ended, and the line that it holds for.
    let (mut done, mut line) = (0, 0);
    for (mark, _) in text.match_indices(MARK) {
        let Some(before) = text[..mark].trim_end_matches(BLANKS).strip_suffix('#') else {
            continue;
        };
        let start = before.trim_end_matches('#').len();
        if start < done || !toscope_yaml::is_comment_at(text, unit.document.root.as_ref(), start) {
            continue;
        }
        let comment = Comment::at(file, start);
        done = comment.range.end;
        line = line_of_code(file, line.max(file.line_of(start)));
        comment.read(mark + MARK.len(), line, &mut ignores, problems);
    }
    ignores
}

/// The first line from `from` on that is neither blank nor only a comment.
fn line_of_code(file: &SourceFile, from: usize) -> usize {
    let has_code = |line: &usize| {
        let text = file.text()[file.line_range(*line)].trim_start_matches([' ', '\t', '\u{feff}']);
        !text.is_empty() && !text.starts_with('#')
    };
    (from..file.line_count()).find(has_code).unwrap_or(file.line_count())
}

/// From its `#` to the end of the line, or to a further comment there.
struct Comment<'a> {
    file: &'a SourceFile,
    range: Range<usize>,
}

impl<'a> Comment<'a> {
    fn at(file: &'a SourceFile, start: usize) -> Self {
        let rest = &file.text()[start..file.line_range(file.line_of(start)).end];
        let length = rest[..rest.find(" #").unwrap_or(rest.len())].trim_end().len();
        Self { file, range: start..start + length }
    }

    /// `from` is just after the mark.
    fn read(&self, from: usize, line: usize, ignores: &mut Vec<Ignore>, out: &mut Vec<Diagnostic>) {
        let words = self.file.text()[from..self.range.end].trim_start();
        let list = words.strip_prefix("ignore").and_then(|it| it.trim_start().strip_prefix('['));
        let Some((list, reason)) = list.and_then(|it| it.split_once(']')) else {
            let verb = words.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            // Any other comment may well begin with the name of the tool.
            if VERBS.contains(&verb) || closest(verb, ["ignore"]).is_some() {
                out.push(self.malformed());
            }
            return;
        };
        let codes = self.codes(self.range.end - reason.len() - 1 - list.len(), list);
        if codes.is_empty() {
            out.push(self.malformed());
        }
        for (index, &span) in codes.iter().enumerate() {
            let removal = match (codes.get(index + 1), index.checked_sub(1)) {
                (Some(next), _) => Span { end: next.start, ..span },
                (None, Some(previous)) => Span { start: codes[previous].end, ..span },
                (None, None) => self.removal(),
            };
            let code = self.file.slice(span);
            match Rule::from_code(code).filter(|&rule| is_adjustable(rule)) {
                Some(rule) => ignores.push(Ignore { rule, line, span, removal, is_used: false }),
                None => out.push(wrong_code(code, span).fix("Remove it", removal, "")),
            }
        }
    }

    fn codes(&self, mut offset: usize, list: &str) -> Vec<Span> {
        let mut codes = Vec::new();
        for code in list.split([',', ' ', '\t']) {
            codes.extend((!code.is_empty()).then(|| self.file.span(offset..offset + code.len())));
            offset += code.len() + 1;
        }
        codes
    }

    fn malformed(&self) -> Diagnostic {
        let message = "this comment silences nothing, since it has not the form for that";
        Diagnostic::warning(Rule::InvalidIgnore, self.file.span(self.range.clone()), message)
            .hint("write `# toscope: ignore[CODE]`, with commas between several codes")
            .fix("Remove it", self.removal(), "")
    }

    /// With the blanks that set it off, and with its line if nothing else is there.
    fn removal(&self) -> Span {
        let (text, line) = (self.file.text(), self.file.line_of(self.range.start));
        let whole = self.file.line_range(line);
        let before = text[whole.start..self.range.start].trim_start_matches('\u{feff}');
        let after = text[self.range.end..whole.end].trim_start();
        let kept = before.trim_end_matches(BLANKS).len();
        let start = self.range.start - (before.len() - kept);
        self.file.span(match (kept, after) {
            (0, "") => start..self.file.line_range(line + 1).start,
            (_, "") => start..whole.end,
            _ => self.range.start..whole.end - after.len(),
        })
    }
}

fn wrong_code(code: &str, span: Span) -> Diagnostic {
    let warning = |message| Diagnostic::warning(Rule::InvalidIgnore, span, message);
    if Rule::from_code(code).is_some() {
        return warning(format!("`{code}` cannot be silenced"));
    }
    let problem = warning(format!("there is no rule `{}`", excerpt(code, 120)));
    match closest(code, Rule::ALL.iter().map(|rule| rule.code())) {
        Some(meant) => problem.hint(format!("did you mean `{meant}`?")).fix(
            format!("Change to `{meant}`"),
            span,
            meant,
        ),
        None => problem,
    }
}

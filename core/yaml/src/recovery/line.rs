//! A rough reading of single lines, which works where the parser has given up.

use std::borrow::Cow;
use std::ops::Range;

use toscope_base::diagnostic::excerpt;
use toscope_base::source::{Patch, SourceFile, Span};

use super::diagnosis::replace;

/// One line, taken apart as `indentation - key: &anchor value # comment`. Its offsets count from
/// the start of `text`.
#[derive(Clone)]
pub(super) struct Line<'a> {
    /// Counted from 0.
    pub number: usize,
    /// Without the line end or a byte order mark.
    pub text: &'a str,
    whole: Span,
    /// Where the indentation ends, whatever blanks it is made of.
    pub indent_end: usize,
    /// Where the dashes of list items end.
    pub body: usize,
    pub colon: Option<usize>,
    pub value: Range<usize>,
    pub kind: LineKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    /// Nothing, or just a comment.
    Blank,
    /// It starts a key, a list item or a value.
    Start,
    /// It goes on with an unquoted value or with brackets from a line above.
    Continued,
    /// It lies in a block scalar or a quoted string whose key stands at the column `owner`.
    Text { owner: usize },
}

/// Takes apart the given lines of `file`, which are in order.
pub(super) fn lines<'a>(
    file: &'a SourceFile,
    numbers: impl IntoIterator<Item = usize>,
) -> impl Iterator<Item = Line<'a>> {
    let mut open = OpenValue::Nothing;
    numbers.into_iter().map(move |number| {
        let mut line = Line::new(file, number);
        line.kind = open.kind_of(&line);
        line
    })
}

pub(super) fn all_lines(file: &SourceFile) -> impl Iterator<Item = Line<'_>> {
    lines(file, 0..file.line_count())
}

/// The value that later lines may go on with, and the column of its key.
#[derive(Clone, Copy)]
enum OpenValue {
    Nothing,
    Plain { owner: usize },
    Quoted { owner: usize, quote: u8 },
    Block { owner: usize, indent: Option<usize> },
}

impl OpenValue {
    fn kind_of(&mut self, line: &Line) -> LineKind {
        if line.indent_end == line.text.len() {
            let real_indent = line.text.len() - line.text.trim_start_matches(' ').len();
            return match *self {
                // What follows a block scalar's indentation is its text, however blank it looks.
                Self::Block { owner, indent }
                    if !line.text.trim_matches(' ').is_empty()
                        && real_indent >= indent.unwrap_or(owner + 1) =>
                {
                    LineKind::Text { owner }
                }
                _ => LineKind::Blank,
            };
        }
        let column = line.indent();
        match *self {
            Self::Block { owner, indent } if column >= indent.unwrap_or(owner + 1) => {
                *self = Self::Block { owner, indent: indent.or(Some(column)) };
                return LineKind::Text { owner };
            }
            Self::Quoted { owner, quote } if column > owner => {
                if closing_quote(line.text, quote).is_some() {
                    *self = Self::Nothing;
                }
                return LineKind::Text { owner };
            }
            _ if line.content().starts_with('#') => return LineKind::Blank,
            Self::Plain { owner } if column > owner && !line.is_entry() => {
                return LineKind::Continued;
            }
            _ => {}
        }
        // A value on a line of its own may go on at the same column.
        let owner = match line.colon {
            Some(_) => line.column(line.body),
            None if line.is_item() => line.column(line.body).saturating_sub(2),
            None => column.saturating_sub(1),
        };
        *self = match line.value().as_bytes().first() {
            None => Self::Nothing,
            Some(_) if is_block_header(line.value()) => Self::Block { owner, indent: None },
            Some(&quote @ (b'"' | b'\'')) if closing_quote(&line.value()[1..], quote).is_none() => {
                Self::Quoted { owner, quote }
            }
            Some(_) => Self::Plain { owner },
        };
        LineKind::Start
    }
}

impl<'a> Line<'a> {
    fn new(file: &'a SourceFile, number: usize) -> Self {
        let mut range = file.line_range(number);
        if number == 0 && file.text().starts_with('\u{feff}') {
            range.start += '\u{feff}'.len_utf8();
        }
        let text = &file.text()[range.clone()];
        let skip_blanks = |at: usize| text.len() - text[at..].trim_start_matches(is_blank).len();
        let ends_token = |at: usize| text[at..].chars().next().is_none_or(is_blank);
        let indent_end = skip_blanks(0);
        let mut body = indent_end;
        while text[body..].starts_with('-') && ends_token(body + 1) {
            body = skip_blanks(body + 1);
        }
        let key_end = body + quoted_length(&text[body..]).unwrap_or(0);
        let colon = text[key_end..comment_start(text, key_end)]
            .match_indices(':')
            .map(|(at, _)| key_end + at)
            .find(|&at| ends_token(at + 1))
            .filter(|&at| {
                !text[body..].starts_with(['[', '{', '"', '\''])
                    || (key_end > body && text[key_end..at].trim().is_empty())
            });
        let mut start = colon.map_or(body, |at| skip_blanks(at + 1));
        while is_anchor_or_tag(&text[start..]) {
            start = skip_blanks(text[start..].find(is_blank).map_or(text.len(), |at| start + at));
        }
        let end = text[..comment_start(text, start)].trim_end_matches([' ', '\t']).len().max(start);
        let whole = file.span(range);
        Self {
            number,
            text,
            whole,
            indent_end,
            body,
            colon,
            value: start..end,
            kind: LineKind::Start,
        }
    }

    pub fn indent(&self) -> usize {
        self.column(self.indent_end)
    }

    /// The column, counted from 0, at which an editor shows `offset`.
    pub fn column(&self, offset: usize) -> usize {
        column_after(&self.text[..offset], 8)
    }

    /// All after the indentation.
    pub fn content(&self) -> &'a str {
        &self.text[self.indent_end..]
    }

    pub fn key(&self) -> Option<&'a str> {
        self.colon.map(|colon| self.text[self.body..colon].trim_end())
    }

    pub fn value(&self) -> &'a str {
        &self.text[self.value.clone()]
    }

    pub fn is_item(&self) -> bool {
        self.body > self.indent_end
    }

    /// Whether it looks like a list item, or like a key rather than a sentence with a colon.
    pub fn is_entry(&self) -> bool {
        self.is_item() || self.key().is_some_and(|key| !key.contains(' ') || key.starts_with('"'))
    }

    /// Its key, or else all that it says; with the dash of a list item.
    pub fn head(&self) -> Range<usize> {
        let end = self.colon.unwrap_or(self.value.end);
        self.indent_end..self.text[..end].trim_end().len().max(self.indent_end)
    }

    /// What to call it in a message.
    pub fn name(&self) -> Cow<'a, str> {
        short_excerpt(&self.text[self.head()])
    }

    /// Where it starts in the file.
    pub fn start(&self) -> usize {
        self.whole.start as usize
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.whole.file, self.start() + range.start..self.start() + range.end)
    }

    pub fn replace(&self, range: Range<usize>, text: impl Into<String>) -> Patch {
        replace(self.span(range), text)
    }

    pub fn insert(&self, offset: usize, text: impl Into<String>) -> Patch {
        self.replace(offset..offset, text)
    }

    pub fn indent_to(&self, column: usize) -> Patch {
        self.replace(0..self.indent_end, " ".repeat(column))
    }
}

/// The user's text, fit to stand between backticks.
pub(super) fn short_excerpt(text: &str) -> Cow<'_, str> {
    excerpt(text, 40)
}

/// The column that `text` reaches when tab stops are `tab` columns apart.
pub(super) fn column_after(text: &str, tab: usize) -> usize {
    text.chars().fold(0, |column, c| match c {
        '\t' => (column / tab + 1) * tab,
        _ => column + usize::from(!is_invisible(c)),
    })
}

/// What looks like a space or like nothing, whether or not YAML takes it so.
pub(super) fn is_blank(c: char) -> bool {
    c == ' ' || c == '\t' || is_unicode_space(c) || is_invisible(c)
}

pub(super) fn is_unicode_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}')
}

pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Whether `text` could be a key that somebody typed.
pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphanumeric() || "_$<".contains(c))
        && text.chars().all(|c| c.is_alphanumeric() || "_-.$/<".contains(c))
}

pub(super) fn is_block_header(value: &str) -> bool {
    value
        .strip_prefix(['|', '>'])
        .is_some_and(|rest| rest.len() <= 2 && rest.chars().all(|c| "+-123456789".contains(c)))
}

fn is_anchor_or_tag(text: &str) -> bool {
    let word = text.split(is_blank).next().unwrap_or_default();
    word.strip_prefix('&').or(word.strip_prefix("!!")).is_some_and(is_name)
}

/// The length of the quoted string that `text` starts with, if it is closed.
pub(super) fn quoted_length(text: &str) -> Option<usize> {
    let quote = text.bytes().next().filter(|byte| b"\"'".contains(byte))?;
    closing_quote(&text[1..], quote).map(|at| at + 2)
}

/// Where a string that is open at the start of `text` ends.
pub(super) fn closing_quote(text: &str, quote: u8) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        match (quote, byte, bytes.get(at + 1)) {
            (b'"', b'\\', _) | (b'\'', b'\'', Some(b'\'')) => at += 2,
            _ if byte == quote => return Some(at),
            _ => at += 1,
        }
    }
    None
}

/// The quoted strings of a value or of a line inside brackets. One that is not closed runs to
/// the end.
pub(super) fn quoted_strings(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let opens = |&at: &usize| {
            let before = text[..at].trim_end();
            before.is_empty() || before.ends_with(['[', '{', ',', ':'])
        };
        let start = text[from..].match_indices(['"', '\'']).map(|(at, _)| from + at).find(opens)?;
        from = quoted_length(&text[start..]).map_or(text.len(), |length| start + length);
        Some(start..from)
    })
}

/// Where the comment starts in a line whose value starts at `from`; else the line's length.
fn comment_start(text: &str, from: usize) -> usize {
    let rest = &text[from..];
    let mut strings = quoted_strings(rest).peekable();
    let quoting = rest.starts_with(['"', '\'', '[', '{']);
    let comment = rest.match_indices('#').map(|(at, _)| at).find(|&at| {
        while strings.next_if(|string| string.end <= at).is_some() {}
        let quoted = quoting && strings.peek().is_some_and(|string| string.start < at);
        !quoted && text[..from + at].chars().next_back().is_none_or(is_blank)
    });
    comment.map_or(text.len(), |at| from + at)
}

/// `text` as a quoted string.
pub(super) fn in_quotes(text: &str) -> String {
    if text.contains(['"', '\\']) {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        format!("\"{text}\"")
    }
}

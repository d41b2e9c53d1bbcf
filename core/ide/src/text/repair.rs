//! Makes a half-typed line readable, with a marker in the place of the word at the cursor.

use std::ops::Range;

use toscope_base::source::{Patch, SourceFile};

/// A word that no file has, and that is near to no keyname.
pub(super) const MARKER: &str = "zq0cursor0qz";

/// The word that is being typed, and what stands around it in its line.
pub(super) struct CursorWord<'a> {
    file: &'a SourceFile,
    /// Without its quotes.
    pub word: Range<usize>,
    /// With them.
    token: Range<usize>,
    /// The part of the word before the cursor.
    pub typed: &'a str,
    /// What comes before the token and after it; no comment.
    pub before: &'a str,
    pub after: &'a str,
    /// What would close the brackets that the line opens and leaves open.
    pub unclosed: String,
}

/// One way to repair the line.
pub(super) struct LineRepair {
    pub patch: Patch,
    /// The line lacks the dash of the list item that it starts.
    pub adds_dash: bool,
}

impl<'a> CursorWord<'a> {
    /// `None` in a comment, an anchor, an alias or a tag, and where no word can start.
    pub fn at(file: &'a SourceFile, offset: usize) -> Option<Self> {
        let (text, mut line) = (file.text(), file.line_range(file.line_of(offset)));
        line.start += if text[line.clone()].starts_with('\u{feff}') { 3 } else { 0 };
        let head = text.get(line.start..offset).filter(|_| offset <= line.end)?;
        let mut lexer = Lexer::default();
        lexer.read(head);
        let start = line.start + lexer.token.unwrap_or(head.len());
        let (begun, tail) = (&text[start..offset], &text[offset..line.end]);
        let is_mark =
            begun.starts_with(['&', '*', '!', '|', '>']) || begun == "-" || begun.ends_with(':');
        if lexer.comment.is_some() || lexer.is_finished || is_mark && lexer.quote.is_none() {
            return None;
        }
        let (word, end) = match lexer.quote.map(|quote| tail.find(quote)) {
            Some(Some(length)) => (start + 1..offset + length, offset + length + 1),
            Some(None) => (start + 1..offset, offset),
            None => (start..offset + rest_of_word(tail), offset + rest_of_word(tail)),
        };
        let mut rest = Lexer { open: lexer.open, token: Some(0), ..Lexer::default() };
        rest.read(&text[end..line.end]);
        Some(Self {
            file,
            typed: &text[word.start..offset],
            word,
            token: start..end,
            before: &text[line.start..start],
            after: text[end..rest.comment.map_or(line.end, |at| end + at)].trim_end(),
            unclosed: rest.open.iter().rev().collect(),
        })
    }

    pub fn is_quoted(&self) -> bool {
        self.word != self.token
    }

    pub fn has_colon(&self) -> bool {
        self.after.trim_start().starts_with(':')
    }

    /// Whether only indentation and dashes come before it.
    pub fn starts_line(&self) -> bool {
        self.before.chars().all(|c| c == ' ' || c == '-')
    }

    /// The likeliest first. Brackets may be closed on a later line, or not at all.
    pub fn repairs(&self) -> Vec<LineRepair> {
        let lacks_colon = self.starts_line() && self.after.is_empty();
        let (colon, after) = (if lacks_colon { ":" } else { "" }, self.after);
        let repair = |dash: &str, closers: &str| LineRepair {
            patch: Patch {
                span: self.file.span(self.token.start..self.token.end + after.len()),
                // The space keeps a comment that follows apart from the marker.
                text: format!("{dash}{MARKER}{colon}{after}{closers} "),
            },
            adds_dash: !dash.is_empty(),
        };
        let mut repairs = vec![repair("", &self.unclosed)];
        if !self.unclosed.is_empty() {
            repairs.push(repair("", ""));
        }
        if self.before.trim().is_empty() {
            repairs.push(repair("- ", &self.unclosed));
        }
        repairs
    }
}

/// How far the word goes on after the cursor.
fn rest_of_word(tail: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| {
        c.is_whitespace() || ",[]{}#\"'".contains(c) || c == ':' && ends_token(&tail[at + 1..])
    };
    tail.char_indices().find(ends).map_or(tail.len(), |(at, _)| at)
}

fn ends_token(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with([' ', '\t'])
}

/// Reads one line. It cannot know of brackets on earlier lines, so a comma always parts words.
#[derive(Default)]
struct Lexer {
    /// Where the present token starts.
    token: Option<usize>,
    quote: Option<char>,
    /// A closing quote or bracket has ended the value, so no word can follow.
    is_finished: bool,
    /// The closers of the open brackets.
    open: Vec<char>,
    comment: Option<usize>,
}

impl Lexer {
    fn read(&mut self, line: &str) {
        let mut is_escaped = false;
        for (at, c) in line.char_indices() {
            let is_followed_by_space = line[at + c.len_utf8()..].starts_with([' ', '\t']);
            match (self.quote, c) {
                (Some(_), _) if is_escaped => is_escaped = false,
                (Some('"'), '\\') => is_escaped = true,
                (Some(quote), _) if c == quote => (self.quote, self.is_finished) = (None, true),
                (Some(_), _) => {}
                (_, '#') if at == 0 || line[..at].ends_with([' ', '\t']) => {
                    self.comment = Some(at);
                    return;
                }
                (_, '[' | '{') if self.token.is_none() => {
                    self.open.push(if c == '[' { ']' } else { '}' })
                }
                (_, ']' | '}') => (_, self.is_finished) = (self.open.pop(), true),
                (_, ',') => self.end_token(),
                (_, ':') if is_followed_by_space || self.is_finished => self.end_token(),
                (_, '-') if is_followed_by_space && self.token.is_none() => {}
                // An anchor or a tag is not part of the word that follows it.
                (_, ' ')
                    if self.token.is_some_and(|start| line[start..].starts_with(['&', '!'])) =>
                {
                    self.end_token();
                }
                (_, ' ' | '\t') => {}
                _ if self.token.is_none() => {
                    self.token = Some(at);
                    self.quote = Some(c).filter(|c| matches!(c, '"' | '\''));
                }
                _ => {}
            }
        }
    }

    fn end_token(&mut self) {
        (self.token, self.is_finished) = (None, false);
    }
}

//! Reads the everyday kind of YAML several times faster than the full parser does.
//!
//! It gives the very tree that [`load`](super::load) would, or nothing. It gives up at every
//! mistake, and at all that is rare: anchors, tags, merge keys, tabs, escapes, a second document.

mod scalars;
#[cfg(test)]
mod tests;

use toscope_base::limits;
use toscope_base::source::SourceFile;

use super::load::has_duplicates;
use super::scalar::{Scalar, ScalarStyle, ScalarType};
use super::tree::{Entry, Kind, Node};

const MAX_DEPTH: usize = 64;
/// YAML allows a key 1,024 characters.
const MAX_KEY_LENGTH: usize = 1000;

pub(super) fn read(file: &SourceFile) -> Option<Node> {
    let root = FastParser::new(file)?.document();
    #[cfg(fuzzing)]
    root.iter().for_each(|root| assert_agrees(file, root));
    root
}

#[cfg(any(test, fuzzing))]
fn assert_agrees(file: &SourceFile, root: &Node) {
    let full = super::load::load(file, file.text(), &|range| range);
    let is_valid = full.failure.is_none() && full.diagnostics.is_empty();
    assert!(is_valid, "only the fast path takes {:?}", file.text());
    assert_eq!(format!("{:?}", Some(root)), format!("{:?}", full.root), "{:?}", file.text());
}

/// A method that reads a block value leaves it at the start of the next line's content.
struct FastParser<'a> {
    file: &'a SourceFile,
    text: &'a str,
    at: usize,
    line_start: usize,
    depth: usize,
    values: usize,
    /// Those of all open collections.
    entries: Vec<Entry>,
    items: Vec<Node>,
}

/// What lies between two pieces of content.
#[derive(Default)]
struct Gap {
    line_ends: usize,
    has_comment: bool,
}

impl<'a> FastParser<'a> {
    fn new(file: &'a SourceFile) -> Option<Self> {
        let text = file.text();
        let at = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        let (entries, items) = Default::default();
        let parser = Self { file, text, at, line_start: at, depth: 0, values: 0, entries, items };
        is_ordinary(&text[at..]).then_some(parser)
    }

    fn document(&mut self) -> Option<Node> {
        self.skip_gap();
        if self.column() == Some(0) && self.text[self.at..].starts_with("---") {
            self.at += 3;
            self.end_line()?;
        }
        self.column().filter(|&column| column == 0)?;
        let key = self.line_scalar(false)?;
        self.block_mapping(key, 0)
    }

    /// A value that starts a line or follows a dash, inside a collection at `outer`.
    fn block(&mut self, outer: usize) -> Option<Node> {
        let column = self.column()?;
        if self.is_at_dash() {
            return self.block_sequence(column);
        }
        if matches!(self.byte(0), b'[' | b'{' | b'|' | b'>') {
            return self.inline(outer);
        }
        let first = self.line_scalar(false)?;
        if self.byte(0) == b':' {
            self.block_mapping(first, column)
        } else {
            self.finish_scalar(first, outer)
        }
    }

    /// A value that follows its key on the line.
    fn inline(&mut self, outer: usize) -> Option<Node> {
        match self.byte(0) {
            b'[' | b'{' => self.flow().filter(|_| self.end_line().is_some()),
            b'|' | b'>' => self.block_scalar(outer),
            _ => self.line_scalar(false).and_then(|first| self.finish_scalar(first, outer)),
        }
    }

    fn block_mapping(&mut self, mut key: Node, column: usize) -> Option<Node> {
        let (start, first) = (key.span().start as usize, self.entries.len());
        self.enter()?;
        loop {
            self.colon(&key)?;
            let after_colon = self.at;
            let value = if self.skip_gap().line_ends == 0 && self.column().is_some() {
                self.inline(column)?
            } else if self.column() > Some(column) {
                self.block(column)?
            } else if self.column() == Some(column) && self.is_at_dash() {
                self.block_sequence(column)?
            } else {
                let nothing =
                    Scalar { text: "".into(), style: ScalarStyle::Plain, ty: ScalarType::Null };
                self.node(after_colon, after_colon, Kind::Scalar(nothing))?
            };
            let end = value.span().end as usize;
            self.entries.push(Entry { key, value });
            if !self.continues_at(column)? {
                return self.mapping(first, start, end, false);
            }
            key = self.line_scalar(false)?;
        }
    }

    fn block_sequence(&mut self, column: usize) -> Option<Node> {
        let (start, first) = (self.at, self.items.len());
        self.enter()?;
        loop {
            self.at += 1;
            self.skip_gap();
            self.column().filter(|&inner| inner > column)?;
            let item = self.block(column)?;
            let end = item.span().end as usize;
            self.items.push(item);
            if !self.continues_at(column)? || !self.is_at_dash() {
                return self.sequence(first, start, end, false);
            }
        }
    }

    /// Any value inside brackets, or the brackets themselves.
    fn flow(&mut self) -> Option<Node> {
        let closing = match self.byte(0) {
            b'[' => b']',
            b'{' => b'}',
            _ => return self.line_scalar(true),
        };
        let (start, first_entry, first_item) = (self.at, self.entries.len(), self.items.len());
        self.enter()?;
        self.at += 1;
        while self.next_in_brackets()? != closing {
            if closing == b']' {
                let item = self.flow_item()?;
                self.items.push(item);
            } else {
                let key = self.line_scalar(true)?;
                self.flow_entry(key)?;
            }
            match self.next_in_brackets()? {
                b',' => self.at += 1,
                next if next == closing => {}
                _ => return None,
            }
        }
        self.at += 1;
        match closing {
            b']' => self.sequence(first_item, start, self.at, true),
            _ => self.mapping(first_entry, start, self.at, true),
        }
    }

    /// It may be a lone pair, as in `[ min_length: 8 ]`.
    fn flow_item(&mut self) -> Option<Node> {
        let item = self.flow()?;
        if self.byte(0) != b':' || item.scalar().is_none() {
            return Some(item);
        }
        let (start, first) = (item.span().start as usize, self.entries.len());
        self.enter()?;
        let end = self.flow_entry(item)?;
        self.mapping(first, start, end, true)
    }

    /// Gives the end of its value.
    fn flow_entry(&mut self, key: Node) -> Option<usize> {
        self.colon(&key)?;
        self.next_in_brackets()?;
        let value = self.flow()?;
        let end = value.span().end as usize;
        self.entries.push(Entry { key, value });
        Some(end)
    }

    /// Like the parser, it takes lines of any indentation, as real files have them.
    fn next_in_brackets(&mut self) -> Option<u8> {
        self.skip_gap();
        self.column().map(|_| self.byte(0))
    }

    fn colon(&mut self, key: &Node) -> Option<()> {
        let is_short = self.at - key.span().start as usize <= MAX_KEY_LENGTH;
        let is_there = self.byte(0) == b':' && is_blank(self.byte(1));
        self.at += 1;
        (is_there && is_short && key.text() != Some("<<")).then_some(())
    }

    fn enter(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then_some(())
    }

    fn mapping(&mut self, first: usize, start: usize, end: usize, flow: bool) -> Option<Node> {
        self.depth -= 1;
        let entries: Box<[_]> = self.entries.drain(first..).collect();
        if has_duplicates(&entries) {
            return None;
        }
        self.node(start, end, Kind::Mapping { entries, flow })
    }

    fn sequence(&mut self, first: usize, start: usize, end: usize, flow: bool) -> Option<Node> {
        self.depth -= 1;
        let items = self.items.drain(first..).collect();
        self.node(start, end, Kind::Sequence { items, flow })
    }

    fn node(&mut self, start: usize, end: usize, kind: Kind) -> Option<Node> {
        self.values += 1;
        (self.values <= limits::VALUES).then(|| Node::new(self.file.span(start..end), kind, None))
    }

    /// Whether the next content is at `column`; `None` if it is further in.
    fn continues_at(&self, column: usize) -> Option<bool> {
        (self.column() <= Some(column)).then(|| self.column() == Some(column))
    }

    /// `None` at the end of the text.
    fn column(&self) -> Option<usize> {
        (self.at < self.text.len()).then(|| self.at - self.line_start)
    }

    /// 0 past the end.
    fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn is_at_dash(&self) -> bool {
        self.byte(0) == b'-' && is_blank(self.byte(1))
    }

    /// `None` if the line has more content.
    fn end_line(&mut self) -> Option<Gap> {
        let gap = self.skip_gap();
        (gap.line_ends > 0 || self.column().is_none()).then_some(gap)
    }

    fn skip_gap(&mut self) -> Gap {
        let mut gap = Gap::default();
        loop {
            match self.byte(0) {
                b' ' | b'\r' => self.at += 1,
                b'\n' => {
                    self.at += 1;
                    self.line_start = self.at;
                    gap.line_ends += 1;
                }
                b'#' if self.at == self.line_start || self.text.as_bytes()[self.at - 1] == b' ' => {
                    self.at = self.line_end();
                    gap.has_comment = true;
                }
                _ => return gap,
            }
        }
    }

    /// The place of the next LF, or the end.
    fn line_end(&self) -> usize {
        self.text[self.at..].find('\n').map_or(self.text.len(), |length| self.at + length)
    }
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\r' | b'\n' | 0)
}

/// Whether it has only LF or CRLF between lines, and no character that YAML treats apart.
fn is_ordinary(text: &str) -> bool {
    let is_plain = |all: bool, byte: &u8| all & matches!(byte, b' '..=b'~' | b'\n');
    text.as_bytes().iter().fold(true, is_plain)
        || text.char_indices().all(|(at, c)| match c {
            '\r' => text[at..].starts_with("\r\n"),
            '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => false,
            _ => c == '\n' || !c.is_control(),
        })
}

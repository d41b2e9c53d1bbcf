//! The scalars that the fast path knows: plain, quoted on one line, and blocks.

use std::iter::repeat_n;

use super::{FastParser, is_blank};
use crate::scalar::{Scalar, ScalarStyle, ScalarType, plain_type};
use crate::tree::{Kind, Node};

impl FastParser<'_> {
    /// A scalar as far as it is on this line. A colon after it is left to be read.
    pub(super) fn line_scalar(&mut self, in_brackets: bool) -> Option<Node> {
        let start = self.at;
        let is_marker = |it| start == self.line_start && self.text[start..].starts_with(it);
        match self.byte(0) {
            quote @ (b'\'' | b'"') => return self.quoted(quote),
            b'-' if self.byte(1).is_ascii_alphanumeric() => {}
            b'.' if is_marker("...") => return None,
            first if is_blank(first) || b"-?:,[]{}#&*!|>%@`".contains(&first) => return None,
            _ => {}
        }
        let end = self.plain_line(in_brackets)?;
        self.scalar(start, end, self.text[start..end].into(), ScalarStyle::Plain)
    }

    /// Finishes a value that starts with `first`. A plain one takes in the lines below it.
    pub(super) fn finish_scalar(&mut self, first: Node, outer: usize) -> Option<Node> {
        let is_plain = first.scalar()?.style == ScalarStyle::Plain;
        let (mut text, mut end) = (None::<String>, 0);
        loop {
            let gap = self.end_line()?;
            if !is_plain || gap.has_comment || self.column() <= Some(outer) {
                let start = first.span().start as usize;
                let Some(text) = text else { return Some(first) };
                return self.scalar(start, end, text.into(), ScalarStyle::Plain);
            }
            let (start, text) =
                (self.at, text.get_or_insert_with(|| first.text().unwrap_or_default().into()));
            end = self.plain_line(false)?;
            fold(text, gap.line_ends);
            text.push_str(&self.text[start..end]);
        }
    }

    /// Goes to what ends a plain scalar on this line, and gives the end of its text.
    fn plain_line(&mut self, in_brackets: bool) -> Option<usize> {
        let mut end = self.at;
        loop {
            match self.byte(0) {
                b' ' => {
                    self.at += 1;
                    continue;
                }
                b'\r' | b'\n' | 0 => return Some(end),
                b'#' if end < self.at => return Some(end),
                b':' if is_blank(self.byte(1)) => return Some(end),
                b':' | b'-' if in_brackets && b",[]{}".contains(&self.byte(1)) => return None,
                b',' | b'[' | b']' | b'{' | b'}' if in_brackets => return Some(end),
                _ => self.at += 1,
            }
            end = self.at;
        }
    }

    fn quoted(&mut self, quote: u8) -> Option<Node> {
        let start = self.at;
        self.at += 1;
        loop {
            match self.byte(0) {
                b'\'' if quote == b'\'' && self.byte(1) == b'\'' => self.at += 2,
                b'\\' if quote == b'"' => return None,
                b'\n' | 0 => return None,
                byte if byte == quote => break,
                _ => self.at += 1,
            }
        }
        self.at += 1;
        let inside = &self.text[start + 1..self.at - 1];
        match quote {
            b'"' => self.scalar(start, self.at, inside.into(), ScalarStyle::DoubleQuoted),
            _ => self.scalar(
                start,
                self.at,
                inside.replace("''", "'").into(),
                ScalarStyle::SingleQuoted,
            ),
        }
    }

    /// One whose text starts on the next line, and ends with a line end.
    pub(super) fn block_scalar(&mut self, outer: usize) -> Option<Node> {
        let (start, strips) = (self.at, self.byte(1) == b'-');
        let style = if self.byte(0) == b'|' { ScalarStyle::Literal } else { ScalarStyle::Folded };
        self.at += 1 + usize::from(strips);
        let gap = self.end_line()?;
        let indent = self.column().filter(|&it| it > outer && gap.line_ends == 1)?;

        let (mut text, mut end, mut line_ends, mut may_fold) = (String::new(), 0, 0, false);
        self.at = self.line_start;
        while self.at < self.text.len() {
            let line = self.text[self.at..self.line_end()].trim_end_matches('\r');
            let spaces = line.len() - line.trim_start_matches(' ').len();
            if spaces < line.len() {
                if spaces < indent {
                    break;
                }
                let is_foldable = style == ScalarStyle::Folded && spaces == indent;
                match std::mem::replace(&mut may_fold, is_foldable) && is_foldable {
                    true => fold(&mut text, line_ends),
                    false => text.extend(repeat_n('\n', line_ends)),
                }
                text.push_str(&line[indent..]);
                (end, line_ends) = (self.at + line.len(), 0);
            } else if spaces > indent {
                return None;
            }
            self.at = Some(self.line_end() + 1).filter(|&next| next <= self.text.len())?;
            self.line_start = self.at;
            line_ends += 1;
        }
        self.skip_gap();
        text.extend((!strips).then_some('\n'));
        self.scalar(start, end, text.into(), style)
    }

    fn scalar(
        &mut self,
        start: usize,
        end: usize,
        text: Box<str>,
        style: ScalarStyle,
    ) -> Option<Node> {
        let ty = if style == ScalarStyle::Plain { plain_type(&text) } else { ScalarType::String };
        self.node(start, end, Kind::Scalar(Scalar { text, style, ty }))
    }
}

fn fold(text: &mut String, line_ends: usize) {
    if line_ends == 1 { text.push(' ') } else { text.extend(repeat_n('\n', line_ends - 1)) }
}

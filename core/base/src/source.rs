//! Files, places in them, and replacements of their text.

use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::sort::LeanSort;

/// Names one file of a workspace for as long as that workspace lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// A range of one file's text, in UTF-8 bytes. A byte order mark counts as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        // Files are limited to far less than 4 GB.
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    /// From the start of `self` to the end of `other`.
    pub fn to(self, other: Span) -> Span {
        if self.file == other.file { Span { end: self.end.max(other.end), ..self } } else { self }
    }
}

/// Replaces the text of `span`. The patches of one edit or fix never overlap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    pub span: Span,
    pub text: String,
}

/// A place as people count it: both numbers start at 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// The name and text of one file.
#[derive(Debug)]
pub struct SourceFile {
    id: FileId,
    path: String,
    text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    pub fn new(id: FileId, path: String, text: String) -> Self {
        Self { id, path, text, line_starts: OnceLock::new() }
    }

    pub fn id(&self) -> FileId {
        self.id
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line and column of a byte offset. LF, CRLF and a lone CR each end a line.
    pub fn position(&self, offset: u32) -> Position {
        let offset = self.text.floor_char_boundary(offset as usize);
        let line = self.line_of(offset);
        let before = &self.text[self.line_starts()[line] as usize..offset];
        let before = if line == 0 { before.trim_start_matches('\u{feff}') } else { before };
        Position { line: line as u32 + 1, column: before.chars().count() as u32 + 1 }
    }

    /// The text with those of `patches` applied that belong to this file.
    pub fn patched(&self, patches: &[Patch]) -> String {
        let mut own: Vec<_> = patches.iter().filter(|patch| patch.span.file == self.id).collect();
        own.lean_sort_by_key(|patch| (patch.span.start, patch.span.end));
        let mut result = String::with_capacity(self.text.len());
        let mut done = 0;
        for patch in own {
            let start = self.text.floor_char_boundary(patch.span.start as usize).max(done);
            result.push_str(&self.text[done..start]);
            result.push_str(&patch.text);
            done = self.text.floor_char_boundary(patch.span.end as usize).max(start);
        }
        result + &self.text[done..]
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.id, range)
    }

    /// The line, counted from 0, that holds `offset`.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset) - 1
    }

    /// The range of a line, counted from 0, without its line end.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let starts = self.line_starts();
        let at = |line: usize| starts.get(line).map_or(self.text.len(), |&start| start as usize);
        let start = at(line);
        start..start + self.text[start..at(line + 1)].trim_end_matches(['\r', '\n']).len()
    }

    pub fn line_count(&self) -> usize {
        self.line_starts().len()
    }

    /// The line end that the file uses: its first one.
    pub fn newline(&self) -> &str {
        let end = self.line_starts().get(1).map(|&start| start as usize);
        end.map_or("\n", |end| &self.text[self.line_range(0).end..end])
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |&at: &usize| match bytes[at] {
                b'\n' => true,
                b'\r' => bytes.get(at + 1) != Some(&b'\n'),
                _ => false,
            };
            let later = (0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1);
            std::iter::once(0).chain(later).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(text: &str) -> SourceFile {
        SourceFile::new(FileId(0), "a.yaml".into(), text.into())
    }

    #[test]
    fn positions_count_characters_and_every_kind_of_line_end() {
        let text = "\u{feff}a: 🙂x\r\nb\rc\nd";
        let at = |needle| file(text).position(text.find(needle).unwrap() as u32);
        let found = ['a', 'x', 'b', 'c', 'd'].map(at).map(|at| (at.line, at.column));
        assert_eq!(found, [(1, 1), (1, 5), (2, 1), (3, 1), (4, 1)]);
        assert_eq!(file(text).newline(), "\r\n");
    }

    #[test]
    fn patches_apply_in_any_order() {
        let file = file("one two");
        let patch = |range, text: &str| Patch { span: file.span(range), text: text.into() };
        assert_eq!(file.patched(&[patch(4..7, "2"), patch(0..3, "1")]), "1 2");
    }
}

//! Converts between the core's byte offsets and the client's lines and characters.

use lsp_types::{Position, Range};
use toscope_base::source::{SourceFile, Span};

/// What the `character` of a position counts.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    /// The first that the client names.
    pub fn among<'a>(mut names: impl Iterator<Item = &'a str>) -> Self {
        let all = [Self::Utf8, Self::Utf16, Self::Utf32];
        names.find_map(|name| all.into_iter().find(|it| it.name() == name)).unwrap_or_default()
    }

    pub fn name(self) -> &'static str {
        ["utf-8", "utf-16", "utf-32"][self as usize]
    }

    fn units(self, letter: char) -> usize {
        [letter.len_utf8(), letter.len_utf16(), 1][self as usize]
    }

    /// A position past the end of its line or of the text is at that end.
    pub fn offset(self, text: &str, position: Position) -> usize {
        let bytes = text.as_bytes();
        let ends_line = |&(at, &byte): &(usize, &u8)| {
            byte == b'\n' || byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')
        };
        let start = position.line.checked_sub(1).map_or(0, |before| {
            let end = bytes.iter().enumerate().filter(ends_line).nth(before as usize);
            end.map_or(text.len(), |(at, _)| at + 1)
        });
        let mut units = 0;
        let within = text[start..].chars().take_while(|&letter| {
            units += self.units(letter);
            units <= position.character as usize && !matches!(letter, '\r' | '\n')
        });
        start + within.map(char::len_utf8).sum::<usize>()
    }
}

/// The positions in one text. Each takes logarithmic time, also in one long line of JSON.
pub struct Positions<'a> {
    source: &'a SourceFile,
    /// After each character that has fewer units than bytes: its end, and how many fewer so far.
    savings: Vec<(usize, usize)>,
}

impl<'a> Positions<'a> {
    /// An editor that reads a file from disk takes its byte order mark off.
    pub fn new(source: &'a SourceFile, encoding: Encoding, is_on_disk: bool) -> Self {
        let (mut savings, mut saved) = (Vec::new(), 0);
        let text = Some(source.text()).filter(|it| !it.is_ascii()).unwrap_or_default();
        for (at, letter) in text.char_indices().filter(|(_, letter)| !letter.is_ascii()) {
            let is_hidden = is_on_disk && at == 0 && letter == '\u{feff}';
            saved += letter.len_utf8() - if is_hidden { 0 } else { encoding.units(letter) };
            savings.push((at + letter.len_utf8(), saved));
        }
        Self { source, savings }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    fn position(&self, offset: u32) -> Position {
        let offset = self.source.text().floor_char_boundary(offset as usize);
        let line = self.source.line_of(offset);
        let bytes = self.source.line_range(line);
        let character = self.units_before(offset.min(bytes.end)) - self.units_before(bytes.start);
        Position { line: line as u32, character: character as u32 }
    }

    fn units_before(&self, offset: usize) -> usize {
        let passed = &self.savings[..self.savings.partition_point(|&(end, _)| end <= offset)];
        offset - passed.last().map_or(0, |&(_, saved)| saved)
    }
}

#[cfg(test)]
mod tests {
    use toscope_base::source::FileId;

    use super::*;

    #[test]
    fn positions_and_offsets_agree_in_each_encoding_and_after_each_line_end() {
        let text = "\u{feff}a\r\né🙂x\ry\n";
        let source = SourceFile::new(FileId(0), String::new(), text.into());
        for (encoding, of_a, of_x) in
            [(Encoding::Utf8, 3, 6), (Encoding::Utf16, 1, 3), (Encoding::Utf32, 1, 2)]
        {
            for (letter, line, character) in [('a', 0, of_a), ('x', 1, of_x), ('y', 2, 0)] {
                let (offset, position) = (text.find(letter).unwrap(), Position { line, character });
                assert_eq!(
                    Positions::new(&source, encoding, false).position(offset as u32),
                    position
                );
                assert_eq!(encoding.offset(text, position), offset);
            }
            assert_eq!(Positions::new(&source, encoding, true).position(3).character, 0);
            assert_eq!(encoding.offset(text, Position { line: 0, character: 99 }), 4);
            assert_eq!(encoding.offset(text, Position { line: 9, character: 0 }), text.len());
        }
    }
}

//! Converts between the core's byte offsets and the editor's units.

use std::cell::RefCell;
use std::collections::BTreeMap;

use toscope_base::source::{FileId, Patch, SourceFile, Span};

use crate::protocol::{Range, Refusal, TextEdit, is_read_only};

/// A lookup reads at most this many bytes, however long the line.
const STRIDE: usize = 256;
const BOM: &str = "\u{feff}";

/// Indexes each file when it is first asked about.
#[derive(Default)]
pub(super) struct Ranges(RefCell<BTreeMap<FileId, Offsets>>);

impl Ranges {
    pub fn range(&self, file: &SourceFile, span: Span) -> Range {
        let units = |byte| self.with_index(file, |index| index.units(file.text(), byte));
        Range { from: units(span.start), to: units(span.end) }
    }

    pub fn byte(&self, file: &SourceFile, units: u32) -> u32 {
        self.with_index(file, |index| index.byte(file.text(), units))
    }

    pub fn changes<'a>(
        &self,
        patches: &[Patch],
        source: &dyn Fn(FileId) -> Option<&'a SourceFile>,
    ) -> Result<Vec<TextEdit>, Refusal> {
        let change = |patch: &Patch| match source(patch.span.file) {
            Some(file) if !is_read_only(file.path()) => {
                let Range { from, to } = self.range(file, patch.span);
                Ok(TextEdit { path: file.path().into(), from, to, insert: patch.text.clone() })
            }
            file => {
                let path = file.map_or("a file", SourceFile::path);
                let message = format!("this would change `{path}`, which is not of this project");
                Err(Refusal { message, hint: None })
            }
        };
        patches.iter().map(change).collect()
    }

    fn with_index(&self, file: &SourceFile, look_up: impl FnOnce(&Offsets) -> u32) -> u32 {
        look_up(self.0.borrow_mut().entry(file.id()).or_insert_with(|| Offsets::new(file.text())))
    }
}

/// An index of one text. The editor counts UTF-16 units, a CRLF as one and a BOM as none.
struct Offsets {
    /// The units before every `STRIDE`th byte.
    marks: Vec<u32>,
}

impl Offsets {
    pub fn new(text: &str) -> Self {
        let mut marks = vec![0];
        let mut units = 0;
        for end in (STRIDE..=text.len()).step_by(STRIDE) {
            units += units_in(text, end - STRIDE..end);
            marks.push(units);
        }
        Self { marks }
    }

    pub fn units(&self, text: &str, byte: u32) -> u32 {
        let byte = text.floor_char_boundary(byte as usize);
        self.marks[byte / STRIDE] + units_in(text, byte - byte % STRIDE..byte)
    }

    /// The reverse of `units`. It never parts a CRLF, and comes after a byte order mark.
    pub fn byte(&self, text: &str, units: u32) -> u32 {
        let mark = self.marks.partition_point(|&before| before < units).saturating_sub(1);
        let (mut byte, mut counted) = (mark * STRIDE, self.marks[mark]);
        while counted < units && byte < text.len() {
            counted += units_in(text, byte..byte + 1);
            byte += 1;
        }
        let start = if text.starts_with(BOM) { BOM.len() } else { 0 };
        text.ceil_char_boundary(byte.max(start)) as u32
    }
}

fn units_in(text: &str, range: std::ops::Range<usize>) -> u32 {
    let bytes = text.as_bytes();
    let units = |at: usize| match bytes[at] {
        b'\r' if bytes.get(at + 1) == Some(&b'\n') => 0,
        // A character counts at its first byte.
        0x80..=0xbf => 0,
        0xf0.. => 2,
        0xef if at == 0 && text.starts_with(BOM) => 0,
        _ => 1,
    };
    range.map(units).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_offset_agrees_with_the_editors_document() {
        let text = BOM.to_owned() + &"a: 🙂é\r\nb: 日本\rc: \u{feff}\n\r\n".repeat(40);
        let offsets = Offsets::new(&text);
        let inside_crlf = |at: usize| text[..at].ends_with('\r') && text[at..].starts_with('\n');
        for at in (0..=text.len()).filter(|&at| text.is_char_boundary(at) && !inside_crlf(at)) {
            let before = text[..at].strip_prefix(BOM).unwrap_or_default().replace("\r\n", "\n");
            let units = before.encode_utf16().count() as u32;
            assert_eq!(offsets.units(&text, at as u32), units);
            assert_eq!(offsets.byte(&text, units) as usize, at.max(BOM.len()));
        }
    }

    #[test]
    fn an_offset_past_the_end_is_the_end() {
        let text = "x".repeat(STRIDE);
        assert_eq!(Offsets::new(&text).units(&text, u32::MAX), STRIDE as u32);
        assert_eq!(Offsets::new("").units("", 5), 0);
    }
}

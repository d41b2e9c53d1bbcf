//! Converts between the core's byte offsets and the editor's units.

/// A lookup reads at most this many bytes, however long the line.
const STRIDE: usize = 256;
const BOM: &str = "\u{feff}";

/// An index of one text. The editor counts UTF-16 units, a CRLF as one and a BOM as none.
pub(super) struct Offsets {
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
            assert_eq!(offsets.units(&text, at as u32), before.encode_utf16().count() as u32);
        }
    }

    #[test]
    fn an_offset_past_the_end_is_the_end() {
        let text = "x".repeat(STRIDE);
        assert_eq!(Offsets::new(&text).units(&text, u32::MAX), STRIDE as u32);
        assert_eq!(Offsets::new("").units("", 5), 0);
    }
}

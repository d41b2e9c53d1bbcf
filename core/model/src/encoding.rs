//! Bytes to text and back: the one decoder of every host.
//!
//! `encoding_rs` reads a byte order mark and converts. Its tables are large, so a host that is given
//! only text links neither [`decode`] nor [`Encoding::encode`].

use std::fmt;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file's text was stored, so that an edited text can be stored the same way.
///
/// A byte order mark is part of the text, not of the encoding. The default is UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    standard: &'static encoding_rs::Encoding,
    /// The text does not give back the bytes that it was decoded from.
    is_lossy: bool,
}

pub struct Decoded {
    /// With its byte order mark, and U+FFFD for bytes that stand for no character.
    pub text: String,
    pub encoding: Encoding,
    /// Why the text must not be used. Binary data has none: its text has NUL characters.
    pub error: Option<DecodeError>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum DecodeError {
    /// YAML 1.2, section 5.2: a NUL in the first two bytes is half of a UTF-16 character.
    NoByteOrderMark,
    /// `offset` is in the text, and `line` counts from 1.
    Malformed { encoding: &'static str, offset: usize, line: usize },
}

/// Reads `bytes` as UTF-8, or by their byte order mark, or else as Windows-1252.
///
/// Nothing is guessed: a statistical detector takes Western text such as `5 µs` for other scripts.
pub fn decode(bytes: Vec<u8>) -> Decoded {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return Decoded::new(text, Encoding::default(), None),
        Err(error) => error.into_bytes(),
    };
    let standard = encoding_rs::Encoding::for_bom(&bytes).map_or(WINDOWS_1252, |(it, _)| it);
    let text = standard.decode_without_bom_handling(&bytes).0.into_owned();
    let encoding = Encoding { standard, is_lossy: false };
    if encoding.encode(&text).is_some_and(|again| again == bytes) {
        return Decoded::new(text, encoding, None);
    }
    let offset = encoding.first_loss(&text, &bytes);
    let line = text[..offset].matches('\n').count() + 1;
    let error = DecodeError::Malformed { encoding: encoding.name(), offset, line };
    Decoded::new(text, Encoding { standard, is_lossy: true }, Some(error))
}

/// Like [`decode`], for bytes that can only be UTF-8 or binary data. It needs no tables.
pub fn decode_utf8(bytes: Vec<u8>) -> Decoded {
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let is_lossy = text.as_bytes() != bytes;
    Decoded::new(text, Encoding { standard: UTF_8, is_lossy }, None)
}

impl Decoded {
    fn new(text: String, encoding: Encoding, error: Option<DecodeError>) -> Self {
        let lacks_mark = !text.starts_with('\u{feff}') && text.chars().take(2).any(|it| it == '\0');
        Self { error: error.or(lacks_mark.then_some(DecodeError::NoByteOrderMark)), text, encoding }
    }
}

impl Default for Encoding {
    fn default() -> Self {
        Self { standard: UTF_8, is_lossy: false }
    }
}

impl Encoding {
    /// The encoding with this [`name`](Self::name), or any other label of the WHATWG standard.
    pub fn named(name: &str) -> Option<Self> {
        let standard = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes())?;
        Some(Self { standard, is_lossy: false })
    }

    /// Its name in the WHATWG Encoding Standard, such as `UTF-16LE`.
    pub fn name(self) -> &'static str {
        // Stored projects and links have this one with a capital.
        if self.standard == WINDOWS_1252 { "Windows-1252" } else { self.standard.name() }
    }

    /// The bytes that decode to `text`. `None` when this encoding lacks one of its characters,
    /// or when decoding lost something, which writing would then destroy.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        if self.is_lossy {
            return None;
        }
        // The standard, and so the library, only decodes UTF-16.
        if self.standard == UTF_16LE {
            return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.standard == UTF_16BE {
            return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, lacks_a_character) = self.standard.encode(text);
        (!lacks_a_character).then(|| bytes.into_owned())
    }

    /// The offset of the first character of `text` that does not give back its part of `bytes`.
    fn first_loss(self, text: &str, mut bytes: &[u8]) -> usize {
        let mut is_kept = |piece: &str| {
            let rest = self.encode(piece).and_then(|again| bytes.strip_prefix(&*again));
            rest.inspect(|rest| bytes = rest).is_some()
        };
        let lost = text.char_indices().find(|&(at, c)| !is_kept(&text[at..at + c.len_utf8()]));
        lost.map_or(text.len(), |(at, _)| at)
    }
}

impl DecodeError {
    /// What the user can do about any of them.
    pub const HINT: &str = "save it as UTF-8";

    /// Where it is in the text.
    pub fn offset(&self) -> usize {
        match self {
            Self::NoByteOrderMark => 0,
            Self::Malformed { offset, .. } => *offset,
        }
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoByteOrderMark => {
                out.write_str("the file is UTF-16 without a byte order mark, or is binary")
            }
            Self::Malformed { encoding, line, .. } => {
                write!(out, "line {line} of the file is not valid {encoding}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[track_caller]
    fn check(bytes: &[u8], text: &str, name: &str) {
        let decoded = decode(bytes.into());
        assert_eq!((&*decoded.text, decoded.encoding.name(), decoded.error), (text, name, None));
        assert_eq!(Encoding::named(name).unwrap().encode(text).as_deref(), Some(bytes));
    }

    #[track_caller]
    fn check_error(bytes: &[u8], message: &str) {
        assert_eq!(decode(bytes.into()).error.unwrap().to_string(), message);
    }

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn unicode_keeps_its_mark_and_its_line_ends() {
        let text = "\u{feff}a: é🙂\r\n";
        check(text.as_bytes(), text, "UTF-8");
        check(b"", "", "UTF-8");
        check(&utf16(text, u16::to_le_bytes), text, "UTF-16LE");
        check(&utf16(text, u16::to_be_bytes), text, "UTF-16BE");
    }

    #[test]
    fn western_text_is_windows_1252_however_short() {
        check(b"\x93caf\xe9\x94 \x80 \x9f", "“café” € Ÿ", "Windows-1252");
        for text in [
            "café",
            "é",
            "©",
            "£5",
            "Größe",
            "don’t",
            "informações",
            "ää",
            "a – b",
            "5 µs 5 µs",
            "°°°°",
        ] {
            check(&WINDOWS_1252.encode(text).0, text, "Windows-1252");
        }
    }

    #[test]
    fn a_character_that_the_encoding_lacks_is_not_written() {
        let western = decode(b"caf\xe9".into()).encoding;
        assert_eq!([western.encode("🙂"), western.encode("\u{80}")], [None, None]);
    }

    #[test]
    fn bytes_that_contradict_their_mark_are_an_error_with_its_line() {
        check_error(b"\xef\xbb\xbfa\xe9", "line 1 of the file is not valid UTF-8");
        check_error(b"\xef\xbb\xbf\xef\xbf\xbd\n\n\xe9", "line 3 of the file is not valid UTF-8");
        check_error(b"\xff\xfea\0\n\0b", "line 2 of the file is not valid UTF-16LE");
        check_error(b"\xfe\xff\0a\xd8\0", "line 1 of the file is not valid UTF-16BE");
    }

    #[test]
    fn utf16_needs_its_mark() {
        for text in ["a: 1", "a: é"] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(decode(utf16(text, order)).error, Some(DecodeError::NoByteOrderMark));
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn what_is_written_back_is_what_was_read(
            mark in prop::sample::select(vec![&b""[..], b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"]),
            rest in prop::collection::vec(prop_oneof![Just(0), Just(b'a'), any::<u8>()], 0..12),
        ) {
            let bytes = [mark, &rest].concat();
            let Decoded { text, encoding, error } = decode(bytes.clone());
            match encoding.encode(&text) {
                Some(again) => prop_assert_eq!(again, bytes),
                None => prop_assert!(error.is_some() || text.contains('\0')),
            }
        }
    }
}

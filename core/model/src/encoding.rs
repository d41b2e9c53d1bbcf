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
    let (text, is_lossy) = standard.decode_without_bom_handling(&bytes);
    let encoding = Encoding { standard, is_lossy };
    let error = is_lossy.then(|| {
        let valid = valid_start(standard, &bytes);
        let line = valid.matches('\n').count() + 1;
        DecodeError::Malformed { encoding: encoding.name(), offset: valid.len(), line }
    });
    Decoded::new(text.into_owned(), encoding, error)
}

/// The text of `bytes` up to their first malformed sequence, where the decoder stops.
fn valid_start(standard: &'static encoding_rs::Encoding, bytes: &[u8]) -> String {
    let mut decoder = standard.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let _ = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    text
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
    /// The encoding with this [`name`](Self::name): `UTF-8`, `UTF-16LE`, `UTF-16BE` or
    /// `Windows-1252`.
    pub fn named(name: &str) -> Option<Self> {
        [UTF_8, UTF_16LE, UTF_16BE, WINDOWS_1252]
            .map(|standard| Self { standard, is_lossy: false })
            .into_iter()
            .find(|it| it.name() == name)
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
    fn the_error_is_at_the_first_bytes_that_are_no_character() {
        for bytes in [&b"\xef\xbb\xbf\xef\xbf\xbd\xe9a\xe9"[..], b"\xff\xfe\xfd\xff\0\xd8a\0b"] {
            let Decoded { text, error, .. } = decode(bytes.into());
            assert_eq!(
                text.split_at(error.unwrap().offset()),
                ("\u{feff}\u{fffd}", "\u{fffd}a\u{fffd}")
            );
        }
    }

    #[test]
    fn an_encoding_that_is_never_read_has_no_name() {
        assert_eq!(Encoding::named("Shift_JIS"), None);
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

//! Bytes to text and back, in the encodings that editors save files in.

/// How a file's text was stored, so that an edited text can be stored the same way.
///
/// A byte order mark is part of the text, not of the encoding. The default is UTF-8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(Kind);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Utf8,
    Utf16 {
        big_endian: bool,
    },
    Windows1252,
    /// Some bytes stood for no character, and were replaced.
    Damaged,
}

/// What Windows-1252 has from 0x80 to 0x9F, where it differs from Latin-1. Its five unassigned
/// bytes keep their values, as in the WHATWG Encoding Standard, so every byte comes back.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Reads `bytes` as UTF-16 or UTF-8 if they are that, and as Windows-1252 otherwise.
pub fn decode(bytes: Vec<u8>) -> (String, Encoding) {
    let (text, kind) = match utf16_order(&bytes) {
        Some(big_endian) => decode_utf16(&bytes, big_endian),
        None => match String::from_utf8(bytes).map_err(|error| error.into_bytes()) {
            Ok(text) => (text, Kind::Utf8),
            Err(bytes) if bytes.starts_with("\u{feff}".as_bytes()) => {
                (String::from_utf8_lossy(&bytes).into_owned(), Kind::Damaged)
            }
            Err(bytes) => (bytes.into_iter().map(from_windows_1252).collect(), Kind::Windows1252),
        },
    };
    (text, Encoding(kind))
}

impl Encoding {
    /// By its name in the WHATWG Encoding Standard, as the page gives it.
    pub(crate) fn named(name: &str) -> Self {
        Self(match name {
            "UTF-16LE" => Kind::Utf16 { big_endian: false },
            "UTF-16BE" => Kind::Utf16 { big_endian: true },
            "Windows-1252" => Kind::Windows1252,
            _ => Kind::Utf8,
        })
    }

    /// The bytes that decode to `text`. `None` when this encoding lacks one of its characters,
    /// or when decoding lost something, which writing would then destroy.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self.0 {
            Kind::Utf8 => Some(text.into()),
            Kind::Utf16 { big_endian } => {
                let bytes = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                Some(text.encode_utf16().flat_map(bytes).collect())
            }
            Kind::Windows1252 => text.chars().map(to_windows_1252).collect(),
            Kind::Damaged => None,
        }
    }
}

/// Whether UTF-16 text is big-endian; `None` for other text.
fn utf16_order(bytes: &[u8]) -> Option<bool> {
    match bytes {
        [0xfe, 0xff, ..] => return Some(true),
        [0xff, 0xfe, ..] => return Some(false),
        _ if bytes.len() % 2 == 1 => return None,
        _ => {}
    }
    // YAML in any language is rich in ASCII, whose high byte is zero.
    let sample = &bytes[..bytes.len().min(4096)];
    let zeros = |from| sample.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let (most, fewest) = (even.max(odd), even.min(odd));
    (most * 8 > sample.len() && most > 4 * fewest).then_some(even > odd)
}

fn decode_utf16(bytes: &[u8], big_endian: bool) -> (String, Kind) {
    let (pairs, rest) = bytes.as_chunks();
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let mut whole = rest.is_empty();
    let chars = char::decode_utf16(pairs.iter().copied().map(unit)).map(|decoded| {
        whole &= decoded.is_ok();
        decoded.unwrap_or(char::REPLACEMENT_CHARACTER)
    });
    (chars.collect(), if whole { Kind::Utf16 { big_endian } } else { Kind::Damaged })
}

fn from_windows_1252(byte: u8) -> char {
    let special =
        matches!(byte, 0x80..=0x9f).then(|| WINDOWS_1252.chars().nth(usize::from(byte - 0x80)));
    special.flatten().unwrap_or(char::from(byte))
}

fn to_windows_1252(c: char) -> Option<u8> {
    let latin = u8::try_from(c).ok().filter(|byte| !matches!(byte, 0x80..=0x9f));
    latin.or_else(|| WINDOWS_1252.chars().zip(0x80..).find(|pair| pair.0 == c).map(|pair| pair.1))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn utf16_is_recognised_with_and_without_a_mark() {
        for text in ["\u{feff}a: é🙂\r\n", "a: é🙂\r\n", "# 一个模板的说明\nname: 一\n"]
        {
            for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                let stored: Vec<_> = text.encode_utf16().flat_map(bytes).collect();
                let (decoded, encoding) = decode(stored.clone());
                assert_eq!((&*decoded, encoding.encode(text)), (text, Some(stored)));
            }
        }
    }

    #[test]
    fn utf8_keeps_its_mark() {
        assert_eq!(decode("\u{feff}é".into()), ("\u{feff}é".into(), Encoding::default()));
        assert_eq!(decode(Vec::new()), (String::new(), Encoding::default()));
    }

    #[test]
    fn other_bytes_are_windows_1252() {
        let (text, encoding) = decode(b"\x93caf\xe9\x94 \x80 \x9f".into());
        assert_eq!(text, "“café” € Ÿ");
        assert_eq!([encoding.encode("🙂"), encoding.encode("\u{80}")], [None, None]);
        let all: Vec<u8> = (0..=255).collect();
        assert_eq!(encoding.encode(&decode(all.clone()).0), Some(all));
    }

    #[test]
    fn what_was_decoded_with_loss_is_not_written_back() {
        for bytes in [&b"\xff\xfea\0b"[..], b"\xff\xfea\0\0\xd8", b"\xef\xbb\xbfa\xe9"] {
            let (text, encoding) = decode(bytes.into());
            assert!(text.starts_with("\u{feff}a"));
            assert_eq!(encoding.encode(&text), None);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn encoding_undoes_decoding(
            bytes in prop::collection::vec(prop_oneof![Just(0), Just(b'a'), any::<u8>()], 0..12),
        ) {
            let (text, encoding) = decode(bytes.clone());
            let expected = (encoding.0 != Kind::Damaged).then_some(bytes);
            prop_assert_eq!(encoding.encode(&text), expected);
        }
    }
}

//! Which strings need quotes, and how they are written in them.

use toscope_base::diagnostic::is_bidi_control;

use crate::scalar::{ScalarType, float_value, integer_value, plain_type};

/// Whether `text` written plainly in block style could be read as anything but this string.
pub fn needs_quotes(text: &str) -> bool {
    !can_be_plain(text, false) || could_change_type(text)
}

/// `text` as a string scalar: plain if any reader takes it for that, and else in double quotes.
pub fn quoted_if_needed(text: &str, in_flow: bool) -> String {
    let is_plain = can_be_plain(text, in_flow) && !could_change_type(text);
    if is_plain { text.into() } else { double_quoted(text) }
}

/// The same for a name among others, where one of several words reads better in quotes.
pub fn quoted_unless_word(name: &str) -> String {
    let is_word = name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    if is_word { quoted_if_needed(name, true) } else { double_quoted(name) }
}

/// Whether the syntax lets `text` stand without quotes, whatever type it then has.
pub fn can_be_plain(text: &str, in_flow: bool) -> bool {
    let starts_well = match text.as_bytes() {
        [] | [b'-'] | [b'-', b' ', ..] => false,
        [first, ..] => !b" ?:,[]{}#&*!|>'\"%@`".contains(first),
    };
    let ends_well = !text.ends_with([' ', ':']);
    let has_mark = ["---", "..."].iter().any(|marker| text.starts_with(marker))
        || [": ", " #", "\t"].iter().any(|mark| text.contains(mark))
        // Readers of YAML 1.1 end a scalar in brackets at a question mark too.
        || in_flow && text.contains([',', '[', ']', '{', '}', '?']);
    starts_well && ends_well && !has_mark && text.chars().all(is_visible)
}

/// Whether a reader of YAML 1.2 or of 1.1, as most TOSCA tools are, finds no string in `text`.
pub fn could_change_type(text: &str) -> bool {
    const WORDS: [&str; 13] =
        ["y", "n", "yes", "no", "on", "off", "true", "false", "null", "=", "<<", ".inf", ".nan"];
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    plain_type(text) != ScalarType::String
        || WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
        || unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && (is_old_number(unsigned) || is_date(text))
}

/// Digits may be grouped (`1_000`), binary (`0b11`) or in base 60 (`1:30`).
fn is_old_number(unsigned: &str) -> bool {
    let bare = unsigned.replace(['_', ',', ':'], "").to_ascii_lowercase();
    let binary = bare.strip_prefix("0b").is_some_and(|rest| rest.chars().all(|c| c.is_digit(2)));
    binary || bare == "0x" || plain_type(&bare) != ScalarType::String
}

fn is_date(text: &str) -> bool {
    let (date, time) = text.split_once(['T', 't', ' ']).unwrap_or((text, "0:"));
    let parts: Vec<_> = date.split('-').collect();
    let all_digits = parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    let lengths: Vec<_> = parts.iter().map(|part| part.len()).collect();
    all_digits && matches!(lengths[..], [4, 1 | 2, 1 | 2]) && time.contains(':')
}

/// Whether `c` may stand for itself inside a line. YAML 1.1 has three more line breaks.
pub(super) fn is_printable(c: char) -> bool {
    let special = matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    c == '\t' || !(c.is_control() || special)
}

/// Whether a reader sees `c` for what it is. Others are escaped, lest they pass for a mistake.
pub fn is_visible(c: char) -> bool {
    let hidden = matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}') || is_bidi_control(c);
    is_printable(c) && !hidden && (c.is_ascii() || !c.is_whitespace())
}

pub fn single_quoted(text: &str) -> Option<String> {
    text.chars().all(is_visible).then(|| format!("'{}'", text.replace('\'', "''")))
}

/// With only those escapes that JSON has too.
pub fn double_quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            _ if is_visible(c) => quoted.push(c),
            _ => quoted.push_str(&format!("\\u{:04X}", c as u32)),
        }
    }
    quoted + "\""
}

/// `text` itself if JSON can spell the scalar that way, or cannot spell it at all.
pub(super) fn json_spelling(text: String, ty: ScalarType) -> String {
    let json = match ty {
        ScalarType::String => None,
        ScalarType::Null => Some("null".into()),
        ScalarType::Boolean => Some(text.to_lowercase()),
        _ if text.parse::<serde_json::Number>().is_ok() => None,
        ScalarType::Integer => integer_value(&text).map(|integer| integer.to_string()),
        ScalarType::Float => {
            float_value(&text).and_then(serde_json::Number::from_f64).map(|float| float.to_string())
        }
    };
    json.unwrap_or(text)
}

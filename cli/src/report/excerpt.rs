//! The bit of a line that a report shows: short, and harmless to a terminal.

use std::ops::Range;

use toscope_base::diagnostic::{HIDDEN, credentials_in, is_bidi_control};

/// The most characters to show before, of, and after the marked text.
const REACH: usize = 60;
/// How far around the marked text to look for the ends of a URL. Tokens can be very long.
const URL_REACH: usize = 4096;

pub struct Excerpt {
    pub text: String,
    pub marked: Range<usize>,
}

impl Excerpt {
    /// Of a range over several lines, it shows the first.
    pub fn of(text: &str, range: Range<usize>) -> Self {
        let from = text.floor_char_boundary(range.start.saturating_sub(URL_REACH));
        let near = &text[from..text.floor_char_boundary(range.start + URL_REACH)];
        let mut marked = range.start - from..range.end - from;
        let mut shown = near.to_owned();
        for secret in credentials_in(near).into_iter().rev() {
            let new_end = secret.start + HIDDEN.len();
            let moved = |at: usize, within: usize| match at {
                _ if at <= secret.start => at,
                _ if at < secret.end => within,
                _ => at - secret.end + new_end,
            };
            marked = moved(marked.start, secret.start)..moved(marked.end, new_end);
            shown.replace_range(secret, HIDDEN);
        }
        Self::cut(&shown, marked)
    }

    fn cut(text: &str, range: Range<usize>) -> Self {
        let start = text.floor_char_boundary(range.start);
        let in_line = |c: &char| !matches!(c, '\n' | '\r');
        let before = text[..start].trim_start_matches('\u{feff}');
        let mut before: Vec<_> = before.chars().rev().take_while(in_line).take(REACH + 1).collect();
        if let Some(cut) = before.get_mut(REACH) {
            *cut = '…';
        }
        let mut excerpt: String = before.into_iter().rev().map(harmless).collect();

        let mut marked = excerpt.len()..excerpt.len();
        let rest = text[start..].char_indices().take_while(|(_, c)| in_line(c));
        for (count, (at, c)) in rest.filter(|&it| it != (0, '\u{feff}')).enumerate() {
            let is_cut = count == 2 * REACH;
            excerpt.push(if is_cut { '…' } else { harmless(c) });
            if start + at < range.end {
                marked.end = excerpt.len();
            }
            if is_cut {
                break;
            }
        }
        Self { text: excerpt, marked }
    }
}

/// A visible stand-in for a character that would steer a terminal or reorder a line.
pub fn harmless(c: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match c {
        '\t' => c,
        '\0'..='\u{1f}' => char::from_u32(CONTROL_PICTURES + u32::from(c)).unwrap_or('\u{fffd}'),
        '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' => '\u{fffd}',
        _ if is_bidi_control(c) => '\u{fffd}',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, needle: &str) -> String {
        let start = text.find(needle).unwrap();
        let Excerpt { mut text, marked } = Excerpt::of(text, start..start + needle.len());
        text.insert(marked.end, '»');
        text.insert(marked.start, '«');
        text
    }

    #[test]
    fn it_shows_the_first_line_of_the_range() {
        assert_eq!(shown("a\r\né: [1,\r\n 2]\r\n", "[1,\r\n 2]"), "é: «[1,»");
        assert_eq!(shown("\u{feff}key: \u{1b}[2J", "key"), "«key»: ␛[2J");
        assert_eq!(shown("", ""), "«»");
    }

    #[test]
    fn a_long_line_is_cut_on_both_sides() {
        let (a, b) = (|count| "é".repeat(count), |count| "b".repeat(count));
        assert_eq!(
            shown(&format!("{}X{}", a(999), b(999)), "X"),
            format!("…{}«X»{}…", a(60), b(119))
        );
    }
}

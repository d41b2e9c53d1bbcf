//! Measures and shortens text without a font, so that every host gives the same picture.

use toscope_base::diagnostic::is_bidi_control;
use unicode_width::UnicodeWidthChar;

/// A font of the stylesheet, and the room that one line in it may take.
#[derive(Clone, Copy)]
pub(crate) struct Font {
    /// Pixels to the em, with an allowance for bold.
    em: f64,
    max_width: f64,
}

/// A line that is safe to show, and a width that it does not exceed in common fonts.
pub(crate) struct Line {
    pub text: String,
    pub width: f64,
}

impl Font {
    pub const TITLE: Font = Font { em: 13.0 * 1.14, max_width: 280.0 };
    pub const SUBTITLE: Font = Font { em: 11.0, max_width: 280.0 };
    pub const LABEL: Font = Font { em: 11.0, max_width: 180.0 };
    pub const TAG: Font = Font { em: 10.0 * 1.14, max_width: 640.0 };
    pub const MEMBER: Font = Font { em: 11.0, max_width: Self::UNCUT };
    /// The width up to which the names in a class diagram are whole: about 200 letters.
    pub const UNCUT: f64 = 1800.0;

    /// With no limit to its lines.
    pub fn new(size: f64, is_bold: bool) -> Font {
        Font { em: if is_bold { size * 1.14 } else { size }, max_width: f64::INFINITY }
    }

    pub fn within(self, max_width: f64) -> Font {
        Font { max_width, ..self }
    }

    /// Text that is too long loses its middle, since similar names tend to differ at the end.
    pub fn fit(self, text: &str) -> Line {
        let text = text.trim();
        let text = if self.fitting(text.chars(), self.max_width) == text.len() {
            printable(text)
        } else {
            let room = self.max_width - self.advance('…');
            let head = &text[..self.fitting(text.chars(), room * 0.6)];
            let tail = &text[text.len() - self.fitting(text.chars().rev(), room * 0.4)..];
            let tail = tail.trim_start_matches(|c: char| c.width() == Some(0));
            printable(&format!("{}…{}", head.trim_end(), tail.trim_start()))
        };
        Line { width: text.chars().map(|c| self.advance(c)).sum::<f64>().ceil(), text }
    }

    /// `prefix`, as many whole names as fit and at least one, and a count of the rest.
    pub fn list(self, prefix: &str, names: &[&str]) -> Line {
        let rest = |shown: usize| match names.len().saturating_sub(shown) {
            0 => String::new(),
            count => format!(" +{count}"),
        };
        let text = |shown: usize| format!("{prefix}{}{}", names[..shown].join(", "), rest(shown));
        let fits = |text: &String| self.fitting(text.chars(), self.max_width) == text.len();
        let longest = (2..=names.len()).map(text).take_while(fits).last();
        self.fit(&longest.unwrap_or_else(|| text(names.len().min(1))))
    }

    /// The length in bytes of as many of `chars` as fit in `room`.
    fn fitting(self, chars: impl Iterator<Item = char>, mut room: f64) -> usize {
        let fits = |&c: &char| {
            room -= self.advance(printable_char(c));
            room >= 0.0
        };
        chars.take_while(fits).map(char::len_utf8).sum()
    }

    /// Sized for the widest of the usual fallback fonts, DejaVu Sans and Verdana.
    fn advance(self, c: char) -> f64 {
        let ems = match c {
            'i' | 'j' | 'l' | '\'' => 0.31,
            ' ' | '.' | ',' | ':' | ';' | '·' | '/' | '\\' | '|' | 'I' | 'J' => 0.36,
            'f' | 'r' | 't' | '-' | '!' | '(' | ')' | '[' | ']' => 0.43,
            'c' | 's' | 'z' | '_' | '"' | '*' | '?' => 0.55,
            'm' | 'M' | 'W' | '@' | '%' | '…' => 1.0,
            'w' | '#' | '&' | '+' | '<' | '=' | '>' | '^' | '~' => 0.84,
            'E' | 'F' | 'L' | 'P' | 'S' | 'T' | 'Y' => 0.65,
            'A'..='Z' => 0.79,
            ' '..='~' => 0.64,
            'Æ' | 'æ' | 'Œ' | 'œ' | 'Ж' | 'Ш' | 'Щ' | 'Ю' | 'Љ' | 'Њ' => 1.12,
            // The rest of Latin, Greek and Cyrillic. Combining marks count for a little, so that
            // no line holds them without end.
            '\u{300}'..='\u{36f}' => 0.1,
            '\u{a0}'..='\u{52f}' => 0.86,
            // Signs that some fonts draw as whole words.
            '\u{fdfa}'..='\u{fdfd}' | '\u{2e3a}' | '\u{2e3b}' | '\u{12000}'..='\u{1254f}' => 6.0,
            '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}' => 1.4,
            _ if c.width() == Some(0) => 0.3,
            _ => 1.1,
        };
        ems * self.em
    }
}

/// The text with a visible mark for each character that would break or reorder a line.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

/// Those that are not empty, each printable and on a line of its own.
pub(crate) fn lines(lines: impl IntoIterator<Item = String>) -> String {
    let lines = lines.into_iter().filter(|line| !line.is_empty()).map(|line| printable(&line));
    lines.collect::<Vec<_>>().join("\n")
}

/// For the label of an arrow that stands for all `names`.
pub(crate) fn summary(names: &[&str]) -> String {
    const SHORT: usize = 24;
    let all = names.join(", ");
    match names {
        [first, _, ..] if all.len() > SHORT => format!("{first} +{}", names.len() - 1),
        _ => all,
    }
}

fn printable_char(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if c.is_control() || is_bidi_control(c) => '\u{fffd}',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_keep_both_ends() {
        let line = Font::TITLE.fit(&format!("frontend_{}_17", "x".repeat(500)));
        assert!(line.text.starts_with("frontend_") && line.text.ends_with("x_17"), "{}", line.text);
        assert!(line.text.contains('…') && line.width <= Font::TITLE.max_width);
        assert_eq!(Font::TITLE.fit("web_vm").text, "web_vm");
    }

    #[test]
    fn ideographs_and_emoji_take_at_least_an_em() {
        assert!(Font::LABEL.fit("数据库").width >= 33.0);
        assert!(Font::LABEL.fit("🙂🚀").width >= 28.0);
    }

    #[test]
    fn invisible_characters_neither_act_nor_pile_up() {
        assert_eq!(Font::LABEL.fit("a\n\u{1b}\u{202e}b").text, "a \u{fffd}\u{fffd}b");
        assert!(Font::LABEL.fit(&"\u{301}".repeat(10_000)).text.len() < 1000);
    }
}

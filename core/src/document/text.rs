//! A run of words, names and links. All of the user's text enters a document here.

use std::ops::Add;

use toscope_base::diagnostic::displayed;
use toscope_base::limits::{DOCUMENT_LIST, DOCUMENT_TEXT};

/// It has no credentials of URLs, and no control character but the line feed.
#[derive(Clone, Default)]
pub(crate) struct Text(Vec<Inline>);

#[derive(Clone)]
pub(crate) enum Inline {
    Plain(String),
    /// A name or a value.
    Code(String),
    /// The document's own words about what stands beside them.
    Remark(String),
    /// To the section with this anchor.
    Link(Text, String),
}

impl Text {
    pub fn plain(text: &str) -> Self {
        Self::of_user(text, Inline::Plain)
    }

    pub fn code(text: &str) -> Self {
        Self::of_user(text, Inline::Code)
    }

    /// Never for the user's text.
    pub fn remark(words: &str) -> Self {
        Self(vec![Inline::Remark(words.into())])
    }

    /// A description, without the white space around it.
    pub fn prose(text: Option<&str>) -> Self {
        Self::plain(text.unwrap_or_default().trim())
    }

    /// A message of the core, which has names in backticks.
    pub fn message(text: &str) -> Self {
        let pieces = text.split('`').zip([Self::plain, Self::code].into_iter().cycle());
        pieces.fold(Self::default(), |all, (piece, style)| all + style(piece))
    }

    /// Those that are not empty, with `separator` between them. A long list is cut short.
    pub fn list(items: impl IntoIterator<Item = Text>, separator: &str) -> Self {
        let mut items = items.into_iter().filter(|item| !item.is_empty());
        let mut shown: Vec<_> = items.by_ref().take(DOCUMENT_LIST).collect();
        let more = items.count();
        shown.extend((more > 0).then(|| Self::remark(&format!("and {more} more"))));
        shown.into_iter().reduce(|all, item| all + separator + item).unwrap_or_default()
    }

    pub fn names<'n>(names: impl IntoIterator<Item = &'n str>) -> Self {
        Self::list(names.into_iter().map(Self::code), ", ")
    }

    pub fn linked(self, anchor: &str) -> Self {
        Self(vec![Inline::Link(self, anchor.into())])
    }

    pub fn inlines(&self) -> &[Inline] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Without its styles and links.
    pub fn words(&self) -> String {
        let words = |inline: &Inline| match inline {
            Inline::Plain(text) | Inline::Code(text) | Inline::Remark(text) => text.clone(),
            Inline::Link(text, _) => text.words(),
        };
        self.0.iter().map(words).collect()
    }

    fn of_user(text: &str, style: fn(String) -> Inline) -> Self {
        if text.is_empty() {
            return Self::default();
        }
        // Credentials go before the cut, which could leave nothing to know them by.
        let head = &text[..text.floor_char_boundary(8 * DOCUMENT_TEXT)];
        let shown = displayed(head).replace("\r\n", "\n");
        let mut letters = shown.chars().map(printable);
        let mut inlines = vec![style(letters.by_ref().take(DOCUMENT_TEXT).collect())];
        if letters.next().is_some() || head.len() < text.len() {
            inlines.extend([Inline::Plain("… ".into()), Inline::Remark("cut short".into())]);
        }
        Self(inlines)
    }
}

fn printable(c: char) -> char {
    match c {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' => ' ',
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => '\u{fffd}',
        _ => c,
    }
}

impl Add for Text {
    type Output = Self;

    fn add(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }
}

impl Add<&str> for Text {
    type Output = Self;

    fn add(self, words: &str) -> Self {
        self + Self::plain(words)
    }
}

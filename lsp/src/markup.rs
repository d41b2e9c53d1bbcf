//! Writes the core's sentences, whose names stand in backticks, as Markdown or as plain text.

use lsp_types::{MarkupContent, MarkupKind};
use toscope_base::diagnostic::displayed;

/// Paragraphs, in which the user's text stays text: it can bring no link, image or HTML.
pub struct Markup {
    is_markdown: bool,
    paragraphs: Vec<String>,
}

impl Markup {
    pub fn new(is_markdown: bool) -> Self {
        Self { is_markdown, paragraphs: Vec::new() }
    }

    pub fn title(&mut self, name: &str, what: &str) {
        let (name, what) = (self.inline(name), self.inline(what));
        let mark = if self.is_markdown && !name.is_empty() { "**" } else { "" };
        self.paragraphs.push(format!("{mark}{name}{mark} ({what})"));
    }

    pub fn text(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n");
        let paragraphs = text.split("\n\n").map(|it| self.inline(it)).filter(|it| !it.is_empty());
        let paragraphs: Vec<_> = paragraphs.collect();
        self.paragraphs.extend(paragraphs);
    }

    pub fn list<'a>(&mut self, rows: impl Iterator<Item = (&'a str, &'a str)>) {
        let rows = rows.map(|(label, text)| format!("- {label}: {}", self.inline(text)));
        let list = Vec::from_iter(rows).join("\n");
        self.paragraphs.extend(Some(list).filter(|it| !it.is_empty()));
    }

    pub fn finish(self) -> MarkupContent {
        let kind = if self.is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        MarkupContent { kind, value: self.paragraphs.join("\n\n") }
    }

    fn inline(&self, text: &str) -> String {
        let line = Vec::from_iter(displayed(text).split_whitespace()).join(" ");
        if !self.is_markdown {
            return line;
        }
        let (mut markdown, parts) = (String::new(), line.split('`').count());
        for (index, part) in line.split('`').enumerate() {
            let is_code = index % 2 == 1 && index + 1 < parts && !part.is_empty();
            if is_code {
                let gap = if markdown.ends_with('`') { " " } else { "" };
                markdown += &format!("{gap}`{part}`");
                continue;
            }
            for letter in part.chars() {
                let starts_block = markdown.is_empty() && letter.is_ascii_punctuation();
                markdown.extend((starts_block || "\\*_[]<>&~|".contains(letter)).then_some('\\'));
                markdown.push(letter);
            }
        }
        markdown
    }
}

#[cfg(test)]
mod tests {
    use super::Markup;

    #[test]
    fn only_names_in_backticks_are_markup() {
        let mut markup = Markup::new(true);
        markup.title("a_b", "property of `x*y`");
        markup.text("# ![i](http://h/i.png)\n<b> `a``b` \\`<i>` `\n\n```\n[x]\n```");
        let expected = "**a\\_b** (property of `x*y`)\n\n\
            \\# !\\[i\\](http://h/i.png) \\<b\\> `a` `b` \\\\`<i>` \n\n` [x] `";
        assert_eq!(markup.finish().value, expected);
    }
}

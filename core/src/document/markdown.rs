//! Writes a document as GitHub Flavored Markdown.
//!
//! Pictures are Mermaid, since GitHub shows neither inline SVG nor an image from a data URL.

use std::fmt::{self, Write};

use super::content::{Block, Content, Section, Table};
use super::text::{Inline, Text};

/// Mermaid refuses a longer text, unless the site that shows it says otherwise.
const MERMAID_TEXT: usize = 50_000;

pub(super) fn write(content: &Content) -> String {
    fmt::from_fn(|out| write_file(out, content)).to_string()
}

fn write_file(out: &mut dyn Write, Content { title, front, sections }: &Content) -> fmt::Result {
    writeln!(out, "# {}", line(&Text::plain(title)))?;
    front.iter().try_for_each(|block| write_block(out, block))?;
    writeln!(out, "\n## Contents\n")?;
    let link = |section: &Section| line(&section.title.clone().linked(&section.anchor));
    for section in sections {
        let inner: Vec<_> = section.sections.iter().map(link).collect();
        let colon = if inner.is_empty() { "" } else { ": " };
        writeln!(out, "- {}{colon}{}", link(section), inner.join(" · "))?;
    }
    sections.iter().try_for_each(|section| write_section(out, section, 2))
}

/// Each site derives other anchors from a heading, so it gets one of its own.
fn write_section(out: &mut dyn Write, section: &Section, level: usize) -> fmt::Result {
    let Section { anchor, title, blocks, sections } = section;
    writeln!(out, "\n<a id=\"{anchor}\"></a>\n\n{} {}", "#".repeat(level), line(title))?;
    blocks.iter().try_for_each(|block| write_block(out, block))?;
    sections.iter().try_for_each(|inner| write_section(out, inner, level + 1))
}

fn write_block(out: &mut dyn Write, block: &Block) -> fmt::Result {
    writeln!(out)?;
    match block {
        Block::Paragraph(text) => writeln!(out, "{}", paragraph(text)),
        Block::Note(text) => writeln!(out, "> {}", paragraph(text)),
        Block::Facts(facts) => facts
            .iter()
            .try_for_each(|(label, text)| writeln!(out, "- {}: {}", paragraph(label), line(text))),
        Block::Table(table) => write_table(out, table),
        Block::Picture(picture) => match picture.diagram.to_mermaid() {
            source if source.len() > MERMAID_TEXT => {
                writeln!(out, "> The picture is left out, since it is too large for Mermaid.")
            }
            source => writeln!(out, "```mermaid\n{source}```\n\n{}", paragraph(&picture.caption)),
        },
    }
}

fn write_table(out: &mut dyn Write, Table { columns, items }: &Table) -> fmt::Result {
    let mut write_row = |cells: Vec<String>| writeln!(out, "| {} |", cells.join(" | "));
    write_row(columns.iter().map(|column| line(&column.heading)).collect())?;
    write_row(columns.iter().map(|it| if it.is_numeric { "--:" } else { "---" }.into()).collect())?;
    items.iter().flatten().try_for_each(|row| write_row(row.iter().map(line).collect()))
}

/// A line that does not start as a list or a rule does.
fn paragraph(text: &Text) -> String {
    let line = line(text);
    let line = line.trim_start();
    let (number, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let marks: &[char] = if number.is_empty() { &['-', '+'] } else { &['.', ')'] };
    format!("{number}{}{rest}", if rest.starts_with(marks) { "\\" } else { "" })
}

/// For a heading, a cell, or the rest of any line.
pub(crate) fn line(text: &Text) -> String {
    let mut out = String::new();
    for inline in text.inlines() {
        match inline {
            Inline::Plain(text) => push_words(&mut out, text),
            Inline::Code(text) => push_code(&mut out, text),
            Inline::Remark(words) => out.extend(["*", words, "*"]),
            Inline::Link(text, anchor) => out.extend(["[", &line(text), "](#", anchor, ")"]),
        }
    }
    out
}

/// Sites make links, mentions and emoji of some words even if those are escaped, but not in code.
fn push_words(out: &mut String, text: &str) {
    for piece in text.split_inclusive(char::is_whitespace) {
        let word = piece.trim_end();
        let is_taken_up = ["://", "www.", "@"].iter().any(|sign| word.contains(sign))
            || word.matches(':').nth(1).is_some();
        if is_taken_up {
            push_code(out, word);
        }
        push_escaped(out, if is_taken_up { &piece[word.len()..] } else { piece });
    }
}

/// Readers disagree on a code span that has a pipe or a backtick, so that takes HTML.
fn push_code(out: &mut String, text: &str) {
    for (at, code) in text.split('\n').enumerate() {
        out.push_str(if at > 0 { "<br>" } else { "" });
        if code.contains(['|', '`']) || code.trim() != code || out.ends_with('`') {
            out.push_str("<code>");
            push_escaped(out, code);
            out.push_str("</code>");
        } else if !code.is_empty() {
            out.extend(["`", code, "`"]);
        }
    }
}

/// With a backslash where every reader knows it, and else with a character reference.
fn push_escaped(out: &mut String, text: &str) {
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_in_word =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        match c {
            '\n' => out.push_str("<br>"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            '_' if is_in_word => out.push(c),
            '`' | '*' | '_' | '[' | ']' | '{' | '#' => out.extend(['\\', c]),
            ':' if !after.starts_with('/') => out.push(c),
            '.' if !before.ends_with("www") => out.push(c),
            '\\' | '|' | '~' | '$' | '@' | ':' | '.' => *out += &format!("&#{};", u32::from(c)),
            _ => out.push(c),
        }
    }
}

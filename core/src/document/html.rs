//! Writes a document as one HTML page.

use std::fmt::{self, Display, Write};

use html_escape::encode_text;
use toscope_diagram::Theme;

use super::content::{Block, Content, Picture, Section, Table};
use super::text::{Inline, Text};

/// The icon keeps a browser from asking a server for one.
const HEAD: &str = r#"<meta charset="utf-8"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<link rel="icon" href="data:,"/>"#;

/// On screen, a picture scrolls rather than shrink below this.
const LEAST_SCALE: f64 = 0.6;
/// A picture of more pixels than this, and wider than high, is printed on a page turned sideways.
const UPRIGHT_WIDTH: f64 = 1300.0;
/// In letters of a table. One that needs more is printed smaller, and breaks its words anywhere.
const PAPER_WIDTH: usize = 95;
/// On paper, up to this many rows about one item stay on one page.
const ROWS_KEPT_TOGETHER: usize = 8;
/// A word of more bytes than this may break: after a dot, else after an underscore, else anywhere.
const LONG_WORD: usize = 24;
/// But not before an ending as short as `yaml`.
const SHORT_ENDING: usize = 4;

pub(super) fn write(content: &Content) -> String {
    fmt::from_fn(|out| write_page(out, content)).to_string()
}

fn write_page(out: &mut dyn Write, Content { title, front, sections }: &Content) -> fmt::Result {
    let title = encode_text(title);
    writeln!(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n{HEAD}\n<title>{title}</title>")?;
    writeln!(out, "<style>\n{}{}", include_str!("document.css"), Theme::Light.stylesheet())?;
    let dark = Theme::Dark.stylesheet();
    writeln!(out, "@media screen and (prefers-color-scheme: dark) {{\n{dark}\n}}\n</style>")?;
    writeln!(out, "</head>\n<body>\n<header>\n<h1>{title}</h1>")?;
    front.iter().try_for_each(|block| write_block(out, block))?;
    writeln!(out, "</header>")?;
    write_contents(out, sections)?;
    writeln!(out, "<main>")?;
    sections.iter().try_for_each(|section| write_section(out, section, 2))?;
    writeln!(out, "</main>\n</body>\n</html>")
}

fn write_contents(out: &mut dyn Write, sections: &[Section]) -> fmt::Result {
    let link = |section: &Section| section.title.clone().linked(&section.anchor);
    writeln!(out, "<nav aria-labelledby=\"contents\">\n<h2 id=\"contents\">Contents</h2>\n<ol>")?;
    for section in sections {
        write!(out, "<li>{}", Html(&link(section)))?;
        if !section.sections.is_empty() {
            write!(out, "<ul>")?;
            for inner in &section.sections {
                write!(out, "<li>{}</li>", Html(&link(inner)))?;
            }
            write!(out, "</ul>")?;
        }
        writeln!(out, "</li>")?;
    }
    writeln!(out, "</ol>\n</nav>")
}

fn write_section(out: &mut dyn Write, section: &Section, level: usize) -> fmt::Result {
    let Section { anchor, title, blocks, sections } = section;
    writeln!(out, "<section id=\"{anchor}\">\n<h{level}>{}</h{level}>", Html(title))?;
    blocks.iter().try_for_each(|block| write_block(out, block))?;
    sections.iter().try_for_each(|inner| write_section(out, inner, level + 1))?;
    writeln!(out, "</section>")
}

fn write_block(out: &mut dyn Write, block: &Block) -> fmt::Result {
    match block {
        Block::Paragraph(text) => writeln!(out, "<p>{}</p>", Html(text)),
        Block::Note(text) => writeln!(out, "<p class=\"note\">{}</p>", Html(text)),
        Block::Facts(facts) => {
            writeln!(out, "<dl>")?;
            for (label, text) in facts {
                writeln!(out, "<dt>{}</dt><dd>{}</dd>", Html(label), Html(text))?;
            }
            writeln!(out, "</dl>")
        }
        Block::Table(table) => write_table(out, table),
        Block::Picture(picture) => write_picture(out, picture),
    }
}

fn write_table(out: &mut dyn Write, table: &Table) -> fmt::Result {
    let Table { columns, items } = table;
    let class = |column: usize| if columns[column].is_numeric { " class=\"number\"" } else { "" };
    let open =
        if least_width(table) > PAPER_WIDTH { "<table class=\"crowded\">" } else { "<table>" };
    write!(out, "<div class=\"scrolls\" tabindex=\"0\">{open}\n<thead><tr>")?;
    for (at, column) in columns.iter().enumerate() {
        write!(out, "<th scope=\"col\"{}>{}</th>", class(at), Html(&column.heading))?;
    }
    writeln!(out, "</tr></thead>")?;
    for rows in items {
        let is_long = rows.len() > ROWS_KEPT_TOGETHER;
        write!(out, "{}", if is_long { "<tbody class=\"long\">" } else { "<tbody>" })?;
        for row in rows {
            write!(out, "<tr>")?;
            for (at, cell) in row.iter().enumerate() {
                write!(out, "<td{}>{}</td>", class(at), Html(cell))?;
            }
            write!(out, "</tr>")?;
        }
        writeln!(out, "</tbody>")?;
    }
    writeln!(out, "</table></div>")
}

/// In letters, with the gaps between its columns, if every line is broken wherever it may be.
fn least_width(Table { columns, items }: &Table) -> usize {
    let longest_piece =
        |text: &Text| text.words().split_whitespace().flat_map(pieces).map(str::len).max();
    let widths = columns.iter().enumerate().map(|(at, column)| {
        let cells = items.iter().flatten().map(|row| &row[at]).chain([&column.heading]);
        2 + cells.filter_map(longest_piece).max().unwrap_or_default()
    });
    widths.sum()
}

fn write_picture(out: &mut dyn Write, picture: &Picture) -> fmt::Result {
    let Picture { caption, scene, badges, .. } = picture;
    let bounds = scene.bounds();
    let is_wide = bounds.width > UPRIGHT_WIDTH.max(bounds.height);
    writeln!(out, "{}", if is_wide { "<figure class=\"wide\">" } else { "<figure>" })?;
    let least = (bounds.width * LEAST_SCALE).round();
    writeln!(out, "<div class=\"scrolls\" tabindex=\"0\" style=\"--least: {least}px\">")?;
    write!(out, "{}", scene.to_inline_svg(badges))?;
    writeln!(out, "</div>\n<figcaption>{}</figcaption>\n</figure>", Html(caption))
}

struct Html<'a>(&'a Text);

impl Display for Html<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.inlines().iter().try_for_each(|inline| match inline {
            Inline::Plain(text) => write_words(out, text),
            Inline::Code(text) => {
                write!(out, "<code>{}</code>", fmt::from_fn(|out| write_words(out, text)))
            }
            Inline::Remark(text) => write!(out, "<i>{}</i>", encode_text(text)),
            Inline::Link(text, anchor) => write!(out, "<a href=\"#{anchor}\">{}</a>", Html(text)),
        })
    }
}

/// With places to break in long words, so that no table is wider than the paper. CSS could only
/// allow a break anywhere, which would squeeze short names too.
fn write_words(out: &mut fmt::Formatter, text: &str) -> fmt::Result {
    for word in text.split_inclusive(char::is_whitespace) {
        let letters = word.strip_suffix('\n').unwrap_or(word);
        let mut rest = letters.len();
        for piece in pieces(letters) {
            let may_break = rest < letters.len() && rest > SHORT_ENDING;
            rest -= piece.len();
            write!(out, "{}{}", if may_break { "<wbr/>" } else { "" }, encode_text(piece))?;
        }
        out.write_str(if letters.len() < word.len() { "<br/>" } else { "" })?;
    }
    Ok(())
}

fn pieces(word: &str) -> impl Iterator<Item = &str> {
    split_long(word, &['.', '/', ':']).flat_map(|it| split_long(it, &['_'])).flat_map(short_pieces)
}

fn split_long<'w>(word: &'w str, after: &'static [char]) -> impl Iterator<Item = &'w str> {
    word.split_inclusive(if word.len() > LONG_WORD { after } else { &[] })
}

/// It cuts only before ASCII, which is never the rest of an accented letter.
fn short_pieces(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = rest.bytes().skip(LONG_WORD).position(|byte| byte.is_ascii_alphanumeric());
        let piece;
        (piece, rest) = rest.split_at(end.map_or(rest.len(), |end| LONG_WORD + end));
        Some(piece).filter(|piece| !piece.is_empty())
    })
}

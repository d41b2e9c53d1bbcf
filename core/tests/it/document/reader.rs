//! Reads both formats back, and checks what must hold of every document.

use std::collections::HashSet;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use toscope_core::{Document, Workspace};

const HTML_TAGS: &str = "html head meta link title style body header nav main section h1 h2 h3 p \
    dl dt dd ol ul li a i code br wbr div table thead tbody tr th td figure figcaption \
    svg g rect path text tspan circle";

/// The words that a reader sees in each format. A tab ends a cell, and a line feed any block.
pub struct Read {
    pub html: String,
    pub markdown: String,
}

/// The first file is the entry.
pub fn document(files: &[(&str, &str)]) -> Document {
    let mut workspace = Workspace::new();
    for (path, text) in files {
        workspace.set_file(path, (*text).into());
    }
    workspace.analyze(files[0].0).document()
}

impl Read {
    /// Panics at markup that is not the document's own, and at a link that leads nowhere.
    pub fn of(document: &Document) -> Self {
        Self {
            html: read_html(&document.to_html()),
            markdown: read_markdown(&document.to_markdown()),
        }
    }

    #[track_caller]
    pub fn has(&self, words: &str) {
        assert!(self.html.contains(words), "no {words:?} in the HTML:\n{}", self.html);
        assert!(self.markdown.contains(words), "no {words:?} in the Markdown:\n{}", self.markdown);
    }
}

/// In the source of either format, where tooltips and attributes count too.
#[track_caller]
pub fn assert_lacks(document: &Document, words: &str) {
    for source in [document.to_html().replace("<wbr/>", ""), document.to_markdown()] {
        assert_eq!(source.lines().find(|line| line.contains(words)), None, "for {words:?}");
    }
}

fn read_html(html: &str) -> String {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let page = roxmltree::Document::parse_with_options(html, options).unwrap();
    let (mut anchors, mut links) = (Vec::new(), Vec::new());
    for element in page.descendants().filter(|it| it.is_element()) {
        let tag = element.tag_name().name();
        assert!(HTML_TAGS.split(' ').any(|it| it == tag), "<{tag}>");
        assert!(!element.attributes().any(|it| it.name().starts_with("on") || it.name() == "src"));
        anchors.extend(element.attribute("id").map(String::from));
        links.extend(element.attribute("href").filter(|it| *it != "data:,").map(String::from));
        let css = element.text().filter(|_| tag == "style").unwrap_or_default();
        assert!(!css.contains("url(") && !css.contains("@import"));
    }
    check_links(&anchors, &links);
    let mut words = String::new();
    add_words(page.descendants().find(|it| it.has_tag_name("body")).unwrap(), &mut words);
    words
}

fn add_words(node: roxmltree::Node, words: &mut String) {
    let tag = node.tag_name().name();
    words.extend(node.text().filter(|it| node.is_text() && *it != "\n"));
    node.children().filter(|_| tag != "svg").for_each(|child| add_words(child, words));
    *words += match tag {
        "td" | "th" => "\t",
        "dt" => ": ",
        "br" | "tr" | "p" | "dd" | "li" | "h1" | "h2" | "h3" => "\n",
        _ => "",
    };
}

fn read_markdown(markdown: &str) -> String {
    let extensions = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_MATH;
    let (mut words, mut anchors, mut links) = (String::new(), Vec::new(), Vec::new());
    let mut is_in_picture = false;
    for event in Parser::new_ext(markdown, extensions) {
        match event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                is_in_picture ^= true
            }
            Event::Text(source) if is_in_picture => {
                assert!(source.starts_with("flowchart ") || source.starts_with("classDiagram"))
            }
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::Start(Tag::Link { dest_url, .. }) => links.push(dest_url.to_string()),
            Event::InlineHtml(tag) => match &*tag {
                "<br>" => words.push('\n'),
                "<code>" | "</code>" | "</a>" => {}
                tag => anchors.push(tag.strip_prefix("<a id=\"").expect(tag).replace("\">", "")),
            },
            Event::End(TagEnd::TableCell) => words.push('\t'),
            Event::End(TagEnd::Link | TagEnd::Emphasis) => {}
            Event::End(_) => words.push('\n'),
            Event::Start(Tag::Image { .. } | Tag::Strong | Tag::Strikethrough) => {
                panic!("{event:?}")
            }
            Event::Start(_) => {}
            other => panic!("{other:?}"),
        }
    }
    check_links(&anchors, &links);
    words
}

fn check_links(anchors: &[String], links: &[String]) {
    let distinct: HashSet<_> = anchors.iter().map(String::as_str).collect();
    assert_eq!(distinct.len(), anchors.len(), "{anchors:?}");
    for link in links {
        assert!(link.strip_prefix('#').is_some_and(|it| distinct.contains(it)), "{link}");
    }
}

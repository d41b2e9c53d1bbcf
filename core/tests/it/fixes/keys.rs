//! The keys of a text, each with its place in the tree and in the lines.

use std::ops::Range;

use granit_parser::{Event, Parser};

/// A key that starts its line, or follows the dash that does.
pub struct Key<'a> {
    pub text: &'a str,
    /// From the top, with `-` for an item of a list and the key itself at the end.
    pub path: Vec<String>,
    /// Without its line end.
    pub line: Range<usize>,
    pub start: usize,
    pub colon: usize,
    /// What follows on its line. Empty if that has a comment, or if the value goes on below.
    pub value: Range<usize>,
    /// The end of the last line that belongs to it.
    pub end: usize,
}

/// `text` has LF for line ends, and one at its end.
pub fn keys(text: &str) -> Vec<Key<'_>> {
    let mut found = Vec::new();
    // For each open collection: whether it is a map, whether it is in brackets, and its last key.
    let mut open: Vec<(bool, bool, Option<String>)> = Vec::new();
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        let range = span.byte_range().unwrap_or_default();
        let is_flow = text[range.start..].starts_with(['[', '{']);
        let is_key = open.last().is_some_and(|(is_map, _, key)| *is_map && key.is_none());
        match event {
            Event::MappingStart { .. } => open.push((true, is_flow, None)),
            Event::SequenceStart { .. } => open.push((false, is_flow, None)),
            Event::Scalar { value, .. } if is_key => {
                open.last_mut().unwrap().2 = Some(value.to_string());
                let path = open.iter().map(|it| it.2.clone().unwrap_or("-".into())).collect();
                found.extend(Key::new(text, path, range).filter(|_| !open.iter().any(|it| it.1)));
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                open.pop();
                open.last_mut().into_iter().for_each(|parent| parent.2 = None);
            }
            Event::Scalar { .. } | Event::Alias { .. } => {
                open.last_mut().into_iter().for_each(|parent| parent.2 = None)
            }
            _ => {}
        }
    }
    found
}

impl<'a> Key<'a> {
    fn new(text: &'a str, path: Vec<String>, key: Range<usize>) -> Option<Self> {
        let line = text[..key.start].rfind('\n').map_or(0, |at| at + 1)
            ..key.end + text[key.end..].find('\n')?;
        let is_first = matches!(text[line.start..key.start].trim(), "" | "-");
        (is_first && text[key.end..].starts_with(':')).then_some(())?;
        let (column, rest) = (key.start - line.start, text[key.end + 1..line.end].trim());
        let (mut at, mut end) = (line.end, line.end);
        for next in text[line.end + 1..].lines() {
            at += next.len() + 1;
            let content = next.trim_start();
            if content.is_empty() || content.starts_with('#') {
                continue;
            } else if next.len() - content.len() + usize::from(content.starts_with("- ")) <= column
            {
                break;
            }
            end = at;
        }
        let length = if rest.contains(" #") || rest.starts_with('#') || end > line.end {
            0
        } else {
            rest.len()
        };
        let value_end = line.start + text[line.clone()].trim_end().len();
        let value = value_end - length..value_end;
        Some(Self { text, path, line, start: key.start, colon: key.end, value, end })
    }

    pub fn path(&self) -> Vec<&str> {
        self.path.iter().map(String::as_str).collect()
    }

    pub fn name(&self) -> &'a str {
        &self.text[self.start..self.colon]
    }

    pub fn value(&self) -> &'a str {
        &self.text[self.value.clone()]
    }

    pub fn is_item(&self) -> bool {
        self.text[self.line.start..self.start].contains('-')
    }

    /// The lines under it, if nothing follows its colon.
    pub fn children(&self) -> Option<Vec<&'a str>> {
        let is_bare = self.text[self.colon + 1..self.line.end].trim().is_empty();
        let lines = self.text.get(self.line.end + 1..self.end).filter(|_| is_bare)?.lines();
        Some(lines.filter(|it| !it.trim().is_empty() && !it.trim().starts_with('#')).collect())
    }

    /// The whole text, with `new` in the place of `range`.
    pub fn with(&self, range: Range<usize>, new: &str) -> String {
        format!("{}{new}{}", &self.text[..range.start], &self.text[range.end..])
    }

    /// The whole text, with `lines` under it.
    pub fn with_children(&self, lines: impl IntoIterator<Item = String>) -> String {
        self.with(self.line.end + 1..self.end, &lines.into_iter().collect::<Vec<_>>().join("\n"))
    }
}

pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

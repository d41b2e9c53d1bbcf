//! Finds in the text what the tree leaves out: colons, dashes, commas, comments and columns.

use std::ops::Range;

use toscope_base::sort::LeanSort;
use toscope_base::source::SourceFile;

use super::written::{closing_block_scalar, is_block_scalar, start_of, walk};
use crate::tree::Node;

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a>(pub &'a SourceFile);

/// An entry of a map or an item of a list, as it is written.
pub(super) struct Member<'n> {
    pub parent: &'n Node,
    pub key: Option<&'n Node>,
    pub value: &'n Node,
    /// At its dash, its `?` or its key; for an item in brackets, at its value.
    pub start: usize,
    /// Just after its dash or its colon; `None` when it has neither.
    pub indicator_end: Option<usize>,
    pub end: usize,
}

/// The comments and blank lines after a line, which a block scalar that ends there could swallow.
#[derive(Clone, Copy, Default)]
pub(super) struct FollowingLines {
    /// The least indentation of a block scalar that leaves them alone.
    pub least_indent: usize,
    pub starts_blank: bool,
    /// The line is the last, and has no line end.
    pub unterminated: bool,
}

pub(super) const BLANKS: [char; 2] = [' ', '\t'];

impl<'a> Scanner<'a> {
    pub fn text(self) -> &'a str {
        self.0.text()
    }

    /// The member of `parent` at `index`, which is less than its [`count`](super::written::count).
    pub fn member<'n>(self, parent: &'n Node, index: usize) -> Member<'n> {
        if let Some(entries) = parent.written_entries() {
            let (key, value) = (&entries[index].key, &entries[index].value);
            let key_end = key.span().end as usize;
            let indicator_end = self.after(key_end, ':');
            let earlier = index.checked_sub(1).map(|index| entries[index].span().end as usize);
            let first = self.next_token(earlier.unwrap_or(parent.span().start as usize));
            let first = self.after(first, '{').or(self.after(first, ',')).unwrap_or(first);
            let start = self.next_token(first).min(start_of(key));
            let end = if indicator_end.is_some() { self.end_of(value) } else { key_end };
            return Member { parent, key: Some(key), value, start, indicator_end, end };
        }
        let items = parent.items().unwrap_or_default();
        let value = &items[index];
        let (start, indicator_end) = match index.checked_sub(1) {
            _ if parent.is_flow() => (start_of(value), None),
            earlier => {
                let from = earlier.map_or(parent.span().start, |index| items[index].span().end);
                let dash = self.next_token(from as usize);
                (dash, Some(dash + 1))
            }
        };
        Member { parent, key: None, value, start, indicator_end, end: self.end_of(value) }
    }

    /// Where `node` ends, with the blank lines that are content of a block scalar.
    fn end_of(self, node: &Node) -> usize {
        let end = node.span().end as usize;
        let Some(text) = closing_block_scalar(node).and_then(Node::text) else { return end };
        let body = text.trim_end_matches([' ', '\t', '\n']);
        let breaks = text[body.len()..].matches('\n').count();
        let lines = breaks + usize::from(body.is_empty() && !text.is_empty());
        let blank_lines = self.lines_after(end).take_while(|line| self.is_blank(line.clone()));
        let content = blank_lines.take(lines.saturating_sub(usize::from(text.ends_with('\n'))));
        content.last().map_or(end, |line| line.end)
    }

    /// The `|` or `>` of a block scalar, with its indicators.
    pub fn header(self, scalar: &Node) -> &'a str {
        let written = self.0.slice(scalar.span());
        written.split([' ', '\t', '\r', '\n']).next().unwrap_or(written)
    }

    /// Whether it is a map of one pair that stands in a flow list without braces.
    pub fn is_bare_pair(self, node: &Node) -> bool {
        let Some([entry]) = node.written_entries().filter(|_| node.is_flow()) else { return false };
        !self.0.slice(node.span()).starts_with('{') || entry.key.span().start == node.span().start
    }

    /// The first place from `at` on that is neither white space nor a comment.
    pub fn next_token(self, mut at: usize) -> usize {
        loop {
            let rest = self.text()[at..].trim_start_matches([' ', '\t', '\r', '\n', '\u{feff}']);
            at = self.text().len() - rest.len();
            if !rest.starts_with('#') {
                return at;
            }
            at = self.line(at).end;
        }
    }

    /// Just after `mark`, if that is the next token.
    pub fn after(self, at: usize, mark: char) -> Option<usize> {
        let token = self.next_token(at);
        self.text()[token..].starts_with(mark).then_some(token + 1)
    }

    /// The comments in `range`, where no scalars stand but those of `node`. Those inside
    /// `dropped` are left out, but for one on the header of a block scalar.
    pub fn comments(
        self,
        range: Range<usize>,
        node: &Node,
        dropped: Option<&Node>,
    ) -> Vec<Range<usize>> {
        if !self.text().get(range.clone()).is_some_and(|text| text.contains('#')) {
            return Vec::new();
        }
        let mut covered = Vec::new();
        let dropped = dropped.filter(|node| node.scalar().is_none());
        covered.extend(dropped.map(|node| node.span().range()));
        walk(node, &mut |node| {
            let span = node.span().range();
            if span.end <= range.start || range.end <= span.start {
            } else if is_block_scalar(node) {
                covered.push(self.line(span.start).end.min(span.end)..span.end);
            } else if node.scalar().is_some() {
                covered.push(span);
            }
        });
        covered.push(range.end..range.end);
        covered.lean_sort_by_key(|span| span.start);
        let (mut comments, mut at) = (Vec::new(), range.start);
        for span in covered {
            while let Some(found) = self.text().get(at..span.start).and_then(|gap| gap.find('#')) {
                let hash = at + found;
                at = hash + 1;
                // An anchor or a tag may have a `#` in it.
                if self.text()[..hash].ends_with([' ', '\t', '\r', '\n']) {
                    at = self.line(hash).end;
                    comments.push(hash..at);
                }
            }
            at = at.max(span.end);
        }
        comments
    }

    /// The line that holds `at`, without its line end or a byte order mark.
    pub fn line(self, at: usize) -> Range<usize> {
        let line = self.0.line_range(self.0.line_of(at));
        let marked = line.start == 0 && self.text().starts_with('\u{feff}');
        if marked { '\u{feff}'.len_utf8()..line.end } else { line }
    }

    /// The lines below that of `at`. The nothing after a final line end is no line.
    pub fn lines_after(self, at: usize) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let lines =
            (self.0.line_of(at) + 1..self.0.line_count()).map(move |n| self.0.line_range(n));
        lines.filter(move |line| line.start < self.text().len())
    }

    /// Just after the line end that follows `at`.
    pub fn next_line_start(self, at: usize) -> usize {
        self.0.line_range(self.0.line_of(at) + 1).start
    }

    /// The end of the line above that of `at`.
    pub fn previous_line_end(self, at: usize) -> Option<usize> {
        self.0.line_of(at).checked_sub(1).map(|line| self.0.line_range(line).end)
    }

    pub fn column(self, at: usize) -> usize {
        self.0.position(at as u32).column as usize - 1
    }

    /// The white space that the line of `at` starts with.
    pub fn margin(self, at: usize) -> &'a str {
        let line = &self.text()[self.line(at)];
        &line[..line.len() - line.trim_start_matches(BLANKS).len()]
    }

    /// Where the blanks just before `at` start.
    pub fn before_blanks(self, at: usize) -> usize {
        self.text()[..at].trim_end_matches(BLANKS).len()
    }

    pub fn after_blanks(self, at: usize) -> usize {
        self.text().len() - self.text()[at..].trim_start_matches(BLANKS).len()
    }

    pub fn starts_line(self, at: usize) -> bool {
        self.before_blanks(at) <= self.line(at).start
    }

    pub fn is_blank(self, range: Range<usize>) -> bool {
        self.text()[range].trim_start_matches(BLANKS).is_empty()
    }

    pub fn is_comment(self, range: Range<usize>) -> bool {
        self.text()[range].trim_start_matches(BLANKS).starts_with('#')
    }

    pub fn following(self, at: usize) -> FollowingLines {
        let unterminated = self.line(at).end == self.text().len();
        let mut following = FollowingLines { unterminated, ..FollowingLines::default() };
        for line in self.lines_after(at) {
            let margin = self.margin(line.start);
            let width = if margin.contains('\t') { usize::MAX } else { margin.len() };
            if !self.is_blank(line.clone()) {
                if self.is_comment(line) {
                    following.least_indent = following.least_indent.max(width.saturating_add(1));
                }
                break;
            }
            following.starts_blank = true;
            following.least_indent = following.least_indent.max(width);
        }
        following
    }
}

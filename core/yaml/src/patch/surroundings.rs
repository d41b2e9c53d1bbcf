//! Finds the comments and blank lines that belong to a member of a block collection.

use std::ops::Range;

use super::layout::{Layout, Member};
use super::written;

/// The whole lines around one member.
pub(super) struct Surroundings<'a> {
    layout: Layout<'a>,
    member: Member<'a>,
    index: usize,
}

impl<'a> Surroundings<'a> {
    /// `None` for a member in brackets, or beside a dash.
    pub fn of(layout: Layout<'a>, (member, index): (Member<'a>, usize)) -> Option<Self> {
        let has_own_lines = !member.parent.is_flow() && layout.starts_line(member.start);
        has_own_lines.then_some(Self { layout, member, index })
    }

    /// The text of the comments that are about it and nothing else.
    pub fn comments(&self) -> Vec<Range<usize>> {
        let (layout, member) = (self.layout, &self.member);
        let lines = member.lead.unwrap_or(member.end)..layout.line(member.end).end;
        let inside = layout.comments(lines, member.value, None).into_iter().map(|comment| {
            match layout.starts_line(comment.start) {
                true => self.with_line_end_before(layout.line(comment.start)),
                false => layout.before_blanks(comment.start)..comment.end,
            }
        });
        let heading = self.heading().into_iter().map(|line| self.with_line_end(line));
        let below = self.tail().into_iter().map(|line| self.with_line_end_before(line));
        heading.chain(inside).chain(below).collect()
    }

    /// The blank lines that would be left over without it. Where `bare` is false, it keeps the
    /// comments around it.
    pub fn spare_lines(&self, bare: bool) -> Option<Range<usize>> {
        let layout = self.layout;
        let is_blank = |line: &Range<usize>| layout.is_blank(line.clone());
        let (heading, tail) = if bare { (self.heading(), self.tail()) } else { Default::default() };
        let top = heading.last().map_or(self.member.start, |line| line.start);
        let bottom = tail.last().map_or(self.member.end, |line| line.end);
        let above = self.lines_above(top).take_while(is_blank).last();
        let below = layout.lines_after(bottom).take_while(is_blank).last();
        let is_last = self.index + 1 == written::count(self.member.parent);
        let is_under_comment = self.lines_above(top).next().is_some_and(|it| layout.is_comment(it));
        match (above, below) {
            (_, Some(below)) if self.index == 0 && !is_last && !is_under_comment => {
                Some(layout.next_line_start(bottom)..layout.next_line_start(below.start))
            }
            (Some(above), below) if self.index > 0 && (is_last || below.is_some()) => {
                Some(above.start..layout.line(top).start)
            }
            _ => None,
        }
    }

    /// Whether it is a list that is followed by comments which stand where its items do.
    pub fn has_disabled_items(&self) -> bool {
        let next = self.layout.lines_after(self.member.end).next();
        let comment = next.and_then(|line| self.layout.text()[line].trim_start().strip_prefix('#'));
        let is_item = comment.is_some_and(|text| text.trim_start().starts_with("- "));
        self.member.value.items().is_some() && (is_item || !self.tail().is_empty())
    }

    /// The comment lines right above it, from the bottom up, if they are plainly about it alone:
    /// it is a list item, they name it, or the next member has its own. A banner or disabled text
    /// is about no member.
    fn heading(&self) -> Vec<Range<usize>> {
        let (layout, parent) = (self.layout, self.member.parent);
        let lines = self.comments_above(self.member.start);
        let words = |line: &Range<usize>| {
            layout.text()[line.clone()].trim_start().strip_prefix('#').unwrap_or_default()
        };
        let name = self.member.key.and_then(|key| key.text());
        let names_it = lines.iter().any(|line| {
            let mut words = words(line).split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
            words.any(|word| Some(word) == name)
        });
        let next = Some(self.index + 1).filter(|&next| next < written::count(parent));
        let ends_here = next.is_none_or(|next| {
            let above = layout.previous_line_end(layout.member(parent, next).start);
            above.is_some_and(|end| end > self.member.end && self.is_aligned(&layout.line(end)))
        });
        let is_item = self.member.key.is_none();
        let is_own =
            (is_item || names_it || ends_here) && lines.iter().all(|line| is_prose(words(line)));
        if is_own { lines } else { Vec::new() }
    }

    /// The comment lines right below it that are indented further.
    fn tail(&self) -> Vec<Range<usize>> {
        let (layout, column) = (self.layout, self.layout.column(self.member.start));
        let is_deeper = |line: &Range<usize>| {
            layout.is_comment(line.clone()) && layout.margin(line.start).len() > column
        };
        layout.lines_after(self.member.end).take_while(is_deeper).collect()
    }

    fn comments_above(&self, at: usize) -> Vec<Range<usize>> {
        self.lines_above(at).take_while(|line| self.is_aligned(line)).collect()
    }

    /// Whether it is a comment that starts in the member's column.
    fn is_aligned(&self, line: &Range<usize>) -> bool {
        let layout = self.layout;
        layout.is_comment(line.clone())
            && layout.margin(line.start).len() == layout.column(self.member.start)
    }

    /// From the bottom up, as far as the earlier member.
    fn lines_above(&self, at: usize) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let layout = self.layout;
        let earlier = self.index.checked_sub(1).map(|it| layout.member(self.member.parent, it));
        let limit = earlier.map_or(0, |earlier| earlier.end);
        let up = move |at: usize| Some(layout.line(layout.previous_line_end(at)?));
        std::iter::successors(up(at), move |line| up(line.start))
            .take_while(move |line| line.start > limit)
    }

    fn with_line_end(&self, line: Range<usize>) -> Range<usize> {
        line.start..self.layout.next_line_start(line.start)
    }

    fn with_line_end_before(&self, line: Range<usize>) -> Range<usize> {
        self.layout.previous_line_end(line.start).unwrap_or(line.start)..line.end
    }
}

/// Whether the text of a comment line is neither a rule of dashes nor YAML that is switched off.
fn is_prose(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let is_key = first.ends_with(':') && !first.starts_with(char::is_uppercase);
    !is_key && first != "-" && !["##", "---", "===", "***"].iter().any(|it| text.contains(it))
}

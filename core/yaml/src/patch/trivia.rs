//! Finds the comments and blank lines that belong to a member of a block collection.

use std::ops::Range;

use super::scanner::{Member, Scanner};
use super::written;

/// The whole lines around one member.
pub(super) struct Trivia<'a> {
    scanner: Scanner<'a>,
    member: Member<'a>,
    index: usize,
}

impl<'a> Trivia<'a> {
    /// `None` for a member in brackets, or beside a dash.
    pub fn of(scanner: Scanner<'a>, (member, index): (Member<'a>, usize)) -> Option<Self> {
        let has_own_lines = !member.parent.is_flow() && scanner.starts_line(member.start);
        has_own_lines.then_some(Self { scanner, member, index })
    }

    /// The text of the comments that are about it and nothing else.
    pub fn comments(&self) -> Vec<Range<usize>> {
        let (scanner, member) = (self.scanner, &self.member);
        let lines = member.indicator_end.unwrap_or(member.end)..scanner.line(member.end).end;
        let inside = scanner.comments(lines, member.value, None).into_iter().map(|comment| {
            match scanner.starts_line(comment.start) {
                true => self.with_line_end_before(scanner.line(comment.start)),
                false => scanner.before_blanks(comment.start)..comment.end,
            }
        });
        let leading_comments =
            self.leading_comments().into_iter().map(|line| self.with_line_end(line));
        let below =
            self.trailing_comments().into_iter().map(|line| self.with_line_end_before(line));
        leading_comments.chain(inside).chain(below).collect()
    }

    /// The blank lines that would be left over without it. Where `bare` is false, it keeps the
    /// comments around it.
    pub fn spare_lines(&self, bare: bool) -> Option<Range<usize>> {
        let scanner = self.scanner;
        let is_blank = |line: &Range<usize>| scanner.is_blank(line.clone());
        let (leading_comments, trailing_comments) = if bare {
            (self.leading_comments(), self.trailing_comments())
        } else {
            Default::default()
        };
        let top = leading_comments.last().map_or(self.member.start, |line| line.start);
        let bottom = trailing_comments.last().map_or(self.member.end, |line| line.end);
        let above = self.lines_above(top).take_while(is_blank).last();
        let below = scanner.lines_after(bottom).take_while(is_blank).last();
        let is_last = self.index + 1 == written::count(self.member.parent);
        let is_under_comment =
            self.lines_above(top).next().is_some_and(|it| scanner.is_comment(it));
        match (above, below) {
            (_, Some(below)) if self.index == 0 && !is_last && !is_under_comment => {
                Some(scanner.next_line_start(bottom)..scanner.next_line_start(below.start))
            }
            (Some(above), below) if self.index > 0 && (is_last || below.is_some()) => {
                Some(above.start..scanner.line(top).start)
            }
            _ => None,
        }
    }

    /// Whether it is a list that is followed by comments which stand where its items do.
    pub fn has_disabled_items(&self) -> bool {
        let next = self.scanner.lines_after(self.member.end).next();
        let comment =
            next.and_then(|line| self.scanner.text()[line].trim_start().strip_prefix('#'));
        let is_item = comment.is_some_and(|text| text.trim_start().starts_with("- "));
        self.member.value.items().is_some() && (is_item || !self.trailing_comments().is_empty())
    }

    /// The comment lines right above it, from the bottom up, if they are plainly about it alone:
    /// it is a list item, they name it, or the next member has its own. A banner or disabled text
    /// is about no member.
    fn leading_comments(&self) -> Vec<Range<usize>> {
        let (scanner, parent) = (self.scanner, self.member.parent);
        let lines = self.comments_above(self.member.start);
        let words = |line: &Range<usize>| {
            scanner.text()[line.clone()].trim_start().strip_prefix('#').unwrap_or_default()
        };
        let name = self.member.key.and_then(|key| key.text());
        let names_it = lines.iter().any(|line| {
            let mut words = words(line).split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
            words.any(|word| Some(word) == name)
        });
        let next = Some(self.index + 1).filter(|&next| next < written::count(parent));
        let ends_here = next.is_none_or(|next| {
            let above = scanner.previous_line_end(scanner.member(parent, next).start);
            above.is_some_and(|end| end > self.member.end && self.is_aligned(&scanner.line(end)))
        });
        let is_item = self.member.key.is_none();
        let is_own =
            (is_item || names_it || ends_here) && lines.iter().all(|line| is_prose(words(line)));
        if is_own { lines } else { Vec::new() }
    }

    /// The comment lines right below it that are indented further.
    fn trailing_comments(&self) -> Vec<Range<usize>> {
        let (scanner, column) = (self.scanner, self.scanner.column(self.member.start));
        let is_deeper = |line: &Range<usize>| {
            scanner.is_comment(line.clone()) && scanner.margin(line.start).len() > column
        };
        scanner.lines_after(self.member.end).take_while(is_deeper).collect()
    }

    fn comments_above(&self, at: usize) -> Vec<Range<usize>> {
        self.lines_above(at).take_while(|line| self.is_aligned(line)).collect()
    }

    /// Whether it is a comment that starts in the member's column.
    fn is_aligned(&self, line: &Range<usize>) -> bool {
        let scanner = self.scanner;
        scanner.is_comment(line.clone())
            && scanner.margin(line.start).len() == scanner.column(self.member.start)
    }

    /// From the bottom up, as far as the earlier member.
    fn lines_above(&self, at: usize) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let scanner = self.scanner;
        let earlier = self.index.checked_sub(1).map(|it| scanner.member(self.member.parent, it));
        let limit = earlier.map_or(0, |earlier| earlier.end);
        let up = move |at: usize| Some(scanner.line(scanner.previous_line_end(at)?));
        std::iter::successors(up(at), move |line| up(line.start))
            .take_while(move |line| line.start > limit)
    }

    fn with_line_end(&self, line: Range<usize>) -> Range<usize> {
        line.start..self.scanner.next_line_start(line.start)
    }

    fn with_line_end_before(&self, line: Range<usize>) -> Range<usize> {
        self.scanner.previous_line_end(line.start).unwrap_or(line.start)..line.end
    }
}

/// Whether the text of a comment line is neither a rule of dashes nor YAML that is switched off.
fn is_prose(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let is_key = first.ends_with(':') && !first.starts_with(char::is_uppercase);
    !is_key && first != "-" && !["##", "---", "===", "***"].iter().any(|it| text.contains(it))
}

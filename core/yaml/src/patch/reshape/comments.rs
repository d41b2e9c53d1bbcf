//! Ties the comments and blank lines of a text that is rewritten to the parts that are kept.

use std::ops::Range;

use rustc_hash::FxHashMap;
use toscope_base::source::SourceFile;

use super::slots::indentation;
use crate::comments::is_comment_at;
use crate::tree::Node;

/// A comment on a line of its own, or a blank line.
pub(super) struct Loose {
    /// How much further in it stands than the line that it is above.
    pub offset: isize,
    pub text: String,
}

impl Loose {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

#[derive(Default)]
pub(super) struct Comments {
    /// By the start of the kept part that they stand above.
    pub above: FxHashMap<usize, Vec<Loose>>,
    /// By the start of the kept part that it stands beside, with the blanks before it.
    pub beside: FxHashMap<usize, String>,
    /// Beside the first line, with no kept part before it.
    pub first: Option<String>,
    /// Those that no kept part follows.
    pub last: Vec<Loose>,
}

impl Comments {
    /// `kept` are in the order of the text.
    pub fn within(
        file: &SourceFile,
        root: &Node,
        region: Range<usize>,
        kept: &[Range<usize>],
    ) -> Self {
        let (mut all, text) = (Self::default(), file.text());
        for index in 0..=kept.len() {
            let (before, next) = (index.checked_sub(1).map(|it| &kept[it]), kept.get(index));
            let gap =
                before.map_or(region.start, |it| it.end)..next.map_or(region.end, |it| it.start);
            let (first_line, mut loose) = (file.line_of(gap.start), Vec::<Loose>::new());
            let (last_line, mut follows_text) = (file.line_of(gap.end), false);
            let blanks = |line: usize| {
                text[file.line_range(line)].bytes().take_while(|it| *it == b' ').count() as isize
            };
            let is_loose = |line: usize| {
                text[file.line_range(line)].trim_start().chars().next().is_none_or(|it| it == '#')
            };
            // The next line that has more than a comment.
            let mut below = first_line;
            for number in first_line..=last_line {
                let line = file.line_range(number);
                let (start, end) = (line.start.max(gap.start), line.end.min(gap.end));
                let Some(part) = text.get(start..end) else { continue };
                let mut hashes = part.match_indices('#').map(|(at, _)| start + at);
                let Some(hash) = hashes.find(|&at| is_comment_at(text, Some(root), at)) else {
                    let is_blank =
                        first_line < number && number < last_line && part.trim().is_empty();
                    // Text that goes takes one of the blank lines around it along.
                    if is_blank && !(follows_text && loose.last().is_some_and(Loose::is_blank)) {
                        loose.push(Loose { offset: 0, text: part.into() });
                    }
                    follows_text = !is_blank;
                    continue;
                };
                if number > first_line {
                    let is_placed = next.is_some() && indentation(file, hash).is_some();
                    below = below.max(number + 1).min(last_line);
                    while below < last_line && is_loose(below) {
                        below += 1;
                    }
                    let offset = if is_placed { blanks(number) - blanks(below) } else { 0 };
                    loose.push(Loose { offset, text: text[hash..end].into() });
                    continue;
                }
                let comment = text[text[..hash].trim_end().len()..end].to_owned();
                match before {
                    Some(before) => _ = all.beside.insert(before.start, comment),
                    None => all.first = Some(comment),
                }
            }
            match next {
                Some(next) => _ = all.above.insert(next.start, loose),
                None => all.last = loose,
            }
        }
        all
    }

    /// In the order of the text, without the blank lines.
    pub fn into_list(mut self, kept: &[Range<usize>]) -> Vec<String> {
        let mut all = Vec::from_iter(self.first);
        for part in kept {
            all.extend(self.above.remove(&part.start).into_iter().flatten().map(|it| it.text));
            all.extend(self.beside.remove(&part.start));
        }
        let all = all.into_iter().chain(self.last.into_iter().map(|it| it.text));
        all.filter(|it| !it.trim().is_empty()).map(|it| it.trim_start().to_owned()).collect()
    }
}

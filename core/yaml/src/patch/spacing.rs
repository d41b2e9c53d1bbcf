//! Makes a new member look like its siblings: set apart by blank lines, or spelt as its original.

use super::draft::Draft;
use super::error::PatchError;
use super::path::{self, Path};
use super::scanner::{self, Scanner};
use super::value::Value;
use super::written;
use crate::tree::Node;

/// More blank lines than this are taken for chance.
const MAX_GAP: usize = 2;

impl Draft<'_> {
    /// Puts as many blank lines above the new member at `path` as most of its siblings have.
    pub fn set_apart(&mut self, path: &Path) {
        let scanner = Scanner(self.file());
        let Some((member, index)) = self.written(path) else { return };
        if member.parent.is_flow() || written::count(member.parent) < 2 {
            return;
        }
        // With too few siblings to go by, the collections around it tell.
        let mut around = (0..path.len() - 1).rev().map(|depth| &path[..depth]);
        let gap = usual_gap(scanner, member.parent, Some(index)).or_else(|| {
            around
                .find_map(|segments| usual_gap(scanner, path::follow(&self.root, segments)?, None))
        });
        let at = match index {
            0 => scanner.next_line_start(member.end),
            _ => scanner.line(member.start).start,
        };
        match gap.unwrap_or(1) {
            0 => {}
            gap => self.restyle(vec![(at..at, "\n".repeat(gap))]),
        }
    }

    /// Gives the new member at `to` the value of its sibling at `from`, with the same comments,
    /// aliases and layout, but without its anchors.
    pub fn duplicate(&mut self, from: &Path, to: &Path) -> Result<(), PatchError> {
        let original = self.get(from).ok_or(PatchError::ReadBack)?;
        self.set(to, Value::of(self.file(), original))?;
        let scanner = Scanner(self.file());
        let (Some((original, _)), Some((copy, _))) = (self.written(from), self.written(to)) else {
            return Ok(());
        };
        let text_of = |member: &scanner::Member| {
            let in_brackets = member.parent.is_flow();
            Some(
                member.indicator_end?..if in_brackets {
                    member.end
                } else {
                    scanner.line(member.end).end
                },
            )
        };
        let (Some(source), Some(replaced)) = (text_of(&original), text_of(&copy)) else {
            return Ok(());
        };
        let (mut text, mut at) = (String::new(), source.start);
        written::walk(original.value, &mut |node| {
            let Some(anchor) = node.anchor().map(|it| it.range()) else { return };
            let ends_line = scanner.is_blank(anchor.end..scanner.line(anchor.end).end);
            let cut = match ends_line {
                true => scanner.before_blanks(anchor.start).max(at)..anchor.end,
                false => anchor.start..scanner.after_blanks(anchor.end),
            };
            text += scanner.text().get(at..cut.start).unwrap_or_default();
            at = cut.end;
        });
        text += scanner.text().get(at..source.end).unwrap_or_default();
        self.restyle(vec![(replaced, text.replace("\r\n", "\n").replace('\r', "\n"))]);
        Ok(())
    }
}

/// The most common run of blank lines between the members of `parent`, and of two as common, the
/// wider. The gap that came with the member at `new` does not count.
fn usual_gap(scanner: Scanner, parent: &Node, new: Option<usize>) -> Option<usize> {
    let mut votes = [0; MAX_GAP + 1];
    for index in (1..written::count(parent)).filter(|&index| new.map(|it| it.max(1)) != Some(index))
    {
        let (end, start) =
            (scanner.member(parent, index - 1).end, scanner.member(parent, index).start);
        let (mut run, mut longest) = (0, 0);
        for line in scanner.lines_after(end).take_while(|line| line.end < start) {
            run = if scanner.is_blank(line) { run + 1 } else { 0 };
            longest = longest.max(run);
        }
        votes[longest.min(MAX_GAP)] += 1;
    }
    (0..=MAX_GAP).filter(|&gap| votes[gap] > 0).max_by_key(|&gap| votes[gap])
}

//! Makes a new member look like its siblings: set apart by blank lines, or spelt as its original.

use super::draft::Draft;
use super::layout::{self, Layout};
use super::obstacle::Obstacle;
use super::path::{self, Path};
use super::value::Value;
use super::written;
use crate::tree::Node;

/// More blank lines than this are no habit.
const WIDEST_GAP: usize = 2;

impl Draft<'_> {
    /// Puts as many blank lines above the new member at `path` as most of its siblings have.
    pub fn set_apart(&mut self, path: &Path) {
        let layout = Layout(self.file());
        let Some((member, index)) = self.written(path) else { return };
        if member.parent.is_flow() || written::count(member.parent) < 2 {
            return;
        }
        // With too few siblings to go by, the collections around it tell.
        let mut around = (0..path.len() - 1).rev().map(|depth| &path[..depth]);
        let gap = usual_gap(layout, member.parent, Some(index)).or_else(|| {
            around.find_map(|steps| usual_gap(layout, path::follow(&self.root, steps)?, None))
        });
        let at = match index {
            0 => layout.next_line_start(member.end),
            _ => layout.line(member.start).start,
        };
        match gap.unwrap_or(1) {
            0 => {}
            gap => self.restyle(vec![(at..at, "\n".repeat(gap))]),
        }
    }

    /// Gives the new member at `to` the value of its sibling at `from`, with the same comments,
    /// aliases and layout, but without its anchors.
    pub fn duplicate(&mut self, from: &Path, to: &Path) -> Result<(), Obstacle> {
        let original = self.get(from).ok_or(Obstacle::ReadBack)?;
        self.set(to, Value::of(self.file(), original))?;
        let layout = Layout(self.file());
        let (Some((original, _)), Some((copy, _))) = (self.written(from), self.written(to)) else {
            return Ok(());
        };
        let text_of = |member: &layout::Member| {
            let in_brackets = member.parent.is_flow();
            Some(member.lead?..if in_brackets { member.end } else { layout.line(member.end).end })
        };
        let (Some(source), Some(replaced)) = (text_of(&original), text_of(&copy)) else {
            return Ok(());
        };
        let (mut text, mut at) = (String::new(), source.start);
        written::walk(original.value, &mut |node| {
            let Some(anchor) = node.anchor().map(|it| it.range()) else { return };
            let ends_line = layout.is_blank(anchor.end..layout.line(anchor.end).end);
            let cut = match ends_line {
                true => layout.before_blanks(anchor.start).max(at)..anchor.end,
                false => anchor.start..layout.after_blanks(anchor.end),
            };
            text += layout.text().get(at..cut.start).unwrap_or_default();
            at = cut.end;
        });
        text += layout.text().get(at..source.end).unwrap_or_default();
        self.restyle(vec![(replaced, text.replace("\r\n", "\n").replace('\r', "\n"))]);
        Ok(())
    }
}

/// The most common run of blank lines between the members of `parent`, and of two as common, the
/// wider. The gap that came with the member at `new` does not count.
fn usual_gap(layout: Layout, parent: &Node, new: Option<usize>) -> Option<usize> {
    let mut votes = [0; WIDEST_GAP + 1];
    for index in (1..written::count(parent)).filter(|&index| new.map(|it| it.max(1)) != Some(index))
    {
        let (end, start) =
            (layout.member(parent, index - 1).end, layout.member(parent, index).start);
        let (mut run, mut longest) = (0, 0);
        for line in layout.lines_after(end).take_while(|line| line.end < start) {
            run = if layout.is_blank(line) { run + 1 } else { 0 };
            longest = longest.max(run);
        }
        votes[longest.min(WIDEST_GAP)] += 1;
    }
    (0..=WIDEST_GAP).filter(|&gap| votes[gap] > 0).max_by_key(|&gap| votes[gap])
}

//! Reads on past syntax errors, so that what comes after them can still be shown.

use std::ops::Range;

use toscope_base::sort::LeanSort;
use toscope_base::source::{Patch, SourceFile};

use super::cause::find;
use super::paste;
use crate::load::{Failure, load};
use crate::tree::Node;

/// How many errors are repaired at most.
const ROUNDS: usize = 8;
/// How many bytes may be read again, beyond the first round.
const REREAD_BYTES: usize = 2_000_000;

/// The tree of a copy of `file` with `repair` applied and the errors after that repaired in turn.
/// Its spans are places in `file`. `so_far` is what was read before the first error.
pub(super) fn recover(
    file: &SourceFile,
    mut repair: Vec<Patch>,
    so_far: Option<Node>,
) -> Option<Node> {
    if repair.is_empty() {
        return so_far;
    }
    let rounds = (REREAD_BYTES / file.text().len().max(1)).clamp(1, ROUNDS);
    let mut history = Vec::new();
    let mut text = file.patched(&repair);
    let loaded = loop {
        history.push(Shifts::of(repair));
        let origin = |range| history.iter().rev().fold(range, |range, shifts| shifts.undo(range));
        let loaded = load(file, &text, &origin);
        if history.len() == rounds {
            break loaded;
        }
        let copy = SourceFile::new(file.id(), String::new(), text);
        let next = match loaded.failure {
            // Explaining it needs the places in the copy.
            Some(Failure::Syntax(_)) => {
                find(&copy, &load(&copy, copy.text(), &|range| range), None)
            }
            _ => paste::find(&copy, None),
        };
        let Some(next) = next.filter(|next| !next.repair.is_empty()) else { break loaded };
        (text, repair) = (copy.patched(&next.repair), next.repair);
    };
    let reach = |root: &Option<Node>| root.as_ref().map(|root| root.span().end);
    if loaded.failure.is_some() && reach(&loaded.root) < reach(&so_far) {
        return so_far;
    }
    loaded.root
}

/// Where patches moved the text to.
struct Shifts(Vec<Shift>);

struct Shift {
    old: Range<usize>,
    new: Range<usize>,
}

impl Shifts {
    fn of(mut patches: Vec<Patch>) -> Self {
        patches.lean_sort_by_key(|patch| patch.span);
        let (mut old_end, mut new_end) = (0, 0);
        let shifts = patches.iter().map(|patch| {
            let old = patch.span.range();
            let start = new_end + old.start.saturating_sub(old_end);
            (old_end, new_end) = (old.end, start + patch.text.len());
            Shift { old, new: start..new_end }
        });
        Self(shifts.collect())
    }

    /// What `range` of the patched text was before. It takes in all that its patches replaced,
    /// and nothing that was deleted next to it.
    fn undo(&self, Range { start, end }: Range<usize>) -> Range<usize> {
        let last = |count: usize| count.checked_sub(1).map(|index| &self.0[index]);
        let start = match last(self.0.partition_point(|shift| shift.new.start <= start)) {
            None => start,
            Some(shift) if start < shift.new.end => shift.old.start,
            Some(shift) => shift.old.end + start - shift.new.end,
        };
        let end = match last(self.0.partition_point(|shift| shift.new.start < end)) {
            None => end,
            Some(shift) => shift.old.end + end.saturating_sub(shift.new.end),
        };
        start.min(end)..end
    }
}

//! A text that has been patched several times, as one set of patches of the first text.

use std::ops::Range;

use toscope_base::source::{Patch, SourceFile};

type Part = (Range<usize>, Range<usize>);

#[derive(Clone)]
pub(crate) struct Rewrite {
    pub text: String,
    /// Each changed part, where it was in the first text and where it is now.
    parts: Vec<Part>,
}

impl Rewrite {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), parts: Vec::new() }
    }

    /// `patches` are for the text as it is now, and do not overlap.
    pub fn patched(&self, patches: &[&Patch]) -> Self {
        let mut patches = patches.to_vec();
        patches.sort_by_key(|patch| (patch.span.start, patch.span.end));
        let (mut text, mut done) = (String::with_capacity(self.text.len()), 0);
        for Patch { span, text: new } in &patches {
            text.extend([&self.text[done..span.start as usize], new]);
            done = span.end as usize;
        }
        text += &self.text[done..];

        // Each change by its place in the present text, and by how much longer it is in the first
        // text and in the new one. Those that touch become one part.
        let surplus = |len: usize, now: &Range<usize>| len as isize - now.len() as isize;
        let earlier = self.parts.iter().map(|(was, now)| (now.clone(), surplus(was.len(), now), 0));
        let later =
            patches.iter().map(|it| (it.span.range(), 0, surplus(it.text.len(), &it.span.range())));
        let mut changes: Vec<_> = earlier.chain(later).collect();
        changes.sort_by_key(|(now, ..)| now.start);
        let mut parts = Vec::<(Range<usize>, Range<usize>)>::new();
        let (mut end, mut shift) = (None, (0, 0));
        let shifted = |at: usize, (first, new)| {
            (at.saturating_add_signed(first), at.saturating_add_signed(new))
        };
        for (now, in_first, in_new) in changes {
            let start = match parts.pop_if(|_| end >= Some(now.start)) {
                Some((was, is)) => (was.start, is.start),
                None => shifted(now.start, shift),
            };
            shift = (shift.0 + in_first, shift.1 + in_new);
            let last = now.end.max(end.unwrap_or_default());
            let (was_end, is_end) = shifted(last, shift);
            parts.push((start.0..was_end, start.1..is_end));
            end = Some(last);
        }
        Self { text, parts }
    }

    /// Whether `range` of the text as it is now touches what has been written.
    pub fn touches(&self, range: Range<usize>) -> bool {
        let next = self.parts.partition_point(|(_, now)| now.end < range.start);
        self.parts.get(next).is_some_and(|(_, now)| now.start <= range.end)
    }

    /// Where `offset` of the text as it is now was in the first text.
    pub fn to_first(&self, offset: usize) -> usize {
        carry(&self.parts, offset, |(was, now)| (now, was))
    }

    /// The reverse.
    pub fn to_present(&self, offset: usize) -> usize {
        carry(&self.parts, offset, |(was, now)| (was, now))
    }

    pub fn patches(&self, first: &SourceFile) -> Vec<Patch> {
        let patch = |(was, now): (Range<usize>, Range<usize>)| Patch {
            span: first.span(was),
            text: self.text[now].into(),
        };
        self.parts.iter().cloned().map(patch).collect()
    }
}

/// An offset within a changed part comes to the start of that part.
fn carry(
    parts: &[Part],
    offset: usize,
    sides: fn(&Part) -> (&Range<usize>, &Range<usize>),
) -> usize {
    let after = parts.partition_point(|it| sides(it).0.start <= offset);
    match after.checked_sub(1).map(|it| sides(&parts[it])) {
        None => offset,
        Some((from, to)) if offset < from.end => to.start,
        Some((from, to)) => to.end + (offset - from.end),
    }
}

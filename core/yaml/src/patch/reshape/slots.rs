//! Where each value of a text stands, and which parts of the text a value takes up.

use std::ops::Range;

use rustc_hash::FxHashMap;
use toscope_base::source::{SourceFile, Span};

use crate::tree::{Entry, Node};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lead {
    Key,
    Dash,
    /// It is the whole document.
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub lead: Lead,
    /// Just after its colon or its dash; in brackets, where it starts.
    pub start: usize,
    /// The column of its key or its dash; in brackets, that of the nearest one outside them.
    pub indent: usize,
    pub in_flow: bool,
}

/// By the span of the value.
pub(super) struct Slots(FxHashMap<Span, Slot>);

impl Slots {
    pub fn of(file: &SourceFile, root: &Node) -> Self {
        let (mut slots, start) = (Self(FxHashMap::default()), extent(root).start);
        slots.add(file, root, Slot { lead: Lead::Nothing, start, indent: 0, in_flow: false });
        slots
    }

    /// `None` for a key.
    pub fn get(&self, node: &Node) -> Option<Slot> {
        self.0.get(&node.span()).copied()
    }

    fn add(&mut self, file: &SourceFile, node: &Node, slot: Slot) {
        self.0.insert(node.span(), slot);
        if node.scalar().is_some() || node.alias_target().is_some() {
            return;
        }
        let in_flow = node.is_flow();
        let indent = if in_flow { slot.indent } else { column(file, node.span().start as usize) };
        let slot_of = |lead, value: &Node, from: u32| {
            let start = extent(value).start;
            let start = if in_flow { start } else { past_indicator(file, from as usize..start) };
            Slot { lead, start, indent, in_flow }
        };
        let mut done = node.span().start;
        for item in node.items().unwrap_or_default() {
            self.add(file, item, slot_of(Lead::Dash, item, done));
            done = item.span().end;
        }
        for Entry { key, value } in node.written_entries().unwrap_or_default() {
            self.add(file, value, slot_of(Lead::Key, value, key.span().end));
        }
    }
}

/// Only blanks, comments and the colon or the dash stand in `gap`.
fn past_indicator(file: &SourceFile, gap: Range<usize>) -> usize {
    let mut in_comment = false;
    let found = file.text()[gap.clone()].bytes().position(|byte| {
        in_comment = (in_comment || byte == b'#') && !b"\r\n".contains(&byte);
        !in_comment && b":-".contains(&byte)
    });
    found.map_or(gap.end, |at| gap.start + at + 1)
}

pub(super) fn column(file: &SourceFile, offset: usize) -> usize {
    file.position(offset as u32).column as usize - 1
}

/// With its anchor and its tag.
pub(super) fn extent(node: &Node) -> Range<usize> {
    let starts = node.anchor().into_iter().chain(node.tag()).map(|it| it.start);
    starts.fold(node.span().start, u32::min) as usize..node.span().end as usize
}

pub(super) fn entry_extent(entry: &Entry) -> Range<usize> {
    extent(&entry.key).start..entry.span().end as usize
}

/// The end of the line on which `range` ends.
pub(super) fn line_end(file: &SourceFile, range: &Range<usize>) -> usize {
    file.line_range(file.line_of(range.end.saturating_sub(1).max(range.start))).end.max(range.end)
}

/// What stands before `offset` on its line, if that is nothing but blanks.
pub(super) fn indentation(file: &SourceFile, offset: usize) -> Option<&str> {
    let before = &file.text()[..offset];
    let rest = before.trim_end_matches([' ', '\t']);
    (rest.ends_with(['\n', '\r']) || matches!(rest, "" | "\u{feff}")).then(|| &before[rest.len()..])
}

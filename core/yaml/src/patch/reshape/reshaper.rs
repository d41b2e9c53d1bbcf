//! The changes of shape. Each gives `None` where an anchor would be lost.

use std::ops::Range;

use toscope_base::source::{Patch, SourceFile};

use super::comments::{Comments, Loose};
use super::form::{Form, Pair};
use super::layout::Layout;
use super::lines::{self, Line};
use super::slots::{Lead, Slots, column, entry_extent, extent, indentation, line_end};
use crate::patch::file_style::FileStyle;
use crate::patch::written;
use crate::tree::{Entry, Node};

/// Patches that belong together.
#[derive(Clone, Debug, PartialEq)]
pub struct Reshaping {
    /// No other change may touch this part of the text at the same time.
    pub extent: Range<usize>,
    pub patches: Vec<Patch>,
}

pub struct Reshaper<'a> {
    file: &'a SourceFile,
    root: &'a Node,
    slots: Slots,
    style: FileStyle,
    /// Where each starts, in order.
    anchors: Vec<usize>,
}

impl<'a> Reshaper<'a> {
    pub fn new(file: &'a SourceFile, root: &'a Node) -> Self {
        let mut anchors = Vec::new();
        written::walk(root, &mut |it| anchors.extend(it.anchor().map(|it| it.start as usize)));
        anchors.sort_unstable();
        let (slots, style) = (Slots::of(file, root), FileStyle::of(file, root, &[]));
        Self { file, root, slots, style, anchors }
    }

    /// Whether any text may be shared.
    pub fn has_anchors(&self) -> bool {
        !self.anchors.is_empty()
    }

    pub fn is_json(&self) -> bool {
        self.style.json
    }

    /// Gives a value another form where it is written out. Its anchor stays, so all its aliases
    /// follow.
    pub fn replace(&self, node: &Node, form: &Form) -> Option<Reshaping> {
        let node = node.alias_target().unwrap_or(node);
        self.rewrite(node, node.anchor().map(|it| it.end as usize), form)
    }

    /// Puts `form` in the place of a value or an alias. No other place changes, so the form has to
    /// keep the value if that has an anchor.
    pub fn wrap(&self, node: &Node, form: &Form) -> Option<Reshaping> {
        self.rewrite(node, None, form)
    }

    fn rewrite(&self, node: &Node, anchor_end: Option<usize>, form: &Form) -> Option<Reshaping> {
        let slot = self.slots.get(node)?;
        let (start, end) = (anchor_end.unwrap_or(slot.start), node.span().end as usize);
        let region = start..if slot.in_flow { end } else { line_end(self.file, &(start..end)) };
        let kept = self.kept_parts(form, &region)?;
        let comments = Comments::within(self.file, self.root, region.clone(), &kept);
        let mut layout = self.layout(region.clone(), slot.indent);
        if slot.in_flow || node.is_flow() && self.style.json {
            let mut gap = if slot.in_flow && anchor_end.is_none() { "" } else { " " }.to_owned();
            for comment in comments.into_list(&kept) {
                gap += &format!(" {comment}{}{:2$}", self.file.newline(), "", slot.indent + 2);
            }
            layout.put(if slot.lead == Lead::Nothing { gap.trim_start() } else { &gap });
            layout.flow(form);
        } else if node.is_flow() && self.stays_flow(form, node) {
            layout.comments = comments;
            layout.put(if slot.lead == Lead::Nothing { "" } else { " " });
            layout.flow(form);
        } else {
            layout.comments = comments;
            let is_alike = match form {
                Form::Map(_) => node.entries().is_some(),
                Form::List(_) => node.items().is_some(),
                _ => false,
            };
            let old = (is_alike && node.is_block_collection())
                .then(|| column(self.file, node.span().start as usize));
            // What follows an anchor on its line would take that anchor for its first key.
            let (lead, at) = match (slot.lead, anchor_end) {
                (Lead::Dash, Some(_)) => (Lead::Key, old.or(Some(slot.indent + 2))),
                (lead, _) => (lead, old),
            };
            layout.value(form, lead, slot.indent, at);
        }
        let patches = lines::patches(self.file, region.clone(), layout.finish());
        Some(Reshaping { extent: region, patches })
    }

    /// What was written in brackets stays so, unless it gets parts that belong in lines.
    fn stays_flow(&self, form: &Form, old: &Node) -> bool {
        let is_empty =
            old.items().map_or(old.entries().is_some_and(<[_]>::is_empty), <[_]>::is_empty);
        !is_empty && !matches!(form, Form::Text(_) | Form::Kept(_))
    }

    /// Adds entries to a map or in the place of null: after the entry `after`, or else at the end.
    pub fn add(&self, map: &Node, after: Option<&Entry>, pairs: Vec<Pair>) -> Option<Reshaping> {
        let map = map.alias_target().unwrap_or(map);
        let entries = map.written_entries().unwrap_or_default();
        let is_own = |it: &&Entry| map.span().contains(it.key.span());
        let Some(last) = after.filter(is_own).or(entries.last()) else {
            (map.is_null() || map.entries().is_some()).then_some(())?;
            return self.replace(map, &Form::Map(pairs));
        };
        let (range, is_braced) = (entry_extent(last), self.file.slice(map.span()).starts_with('{'));
        if map.is_flow() && !is_braced {
            return self.replace(map, &Form::Map([Pair::kept(entries), pairs].concat()));
        }
        let at = if map.is_flow() { range.end } else { line_end(self.file, &range) };
        let mut layout = self.layout(at..at, 0);
        if map.is_flow() {
            for pair in &pairs {
                let own_line = indentation(self.file, range.start);
                own_line.inspect(|it| layout.put(&format!(",{}{it}", self.file.newline())));
                layout.flow_pair(pair, own_line.is_none());
            }
        } else {
            let indent = column(self.file, map.span().start as usize);
            let is_spaced = map.is_same(self.root) && self.is_spaced(&range);
            for pair in pairs {
                layout.new_line(indent);
                layout
                    .line
                    .above
                    .extend(is_spaced.then(|| Loose { offset: 0, text: String::new() }));
                layout.members(&Form::Map(vec![pair]), indent);
            }
        }
        Some(Reshaping {
            extent: at..at,
            patches: lines::patches(self.file, at..at, layout.finish()),
        })
    }

    /// Whether a blank line stands above or below.
    fn is_spaced(&self, range: &Range<usize>) -> bool {
        let (first, last) = (self.file.line_of(range.start), self.file.line_of(range.end));
        let below = Some(last + 1).filter(|it| it + 1 < self.file.line_count());
        first.checked_sub(1).into_iter().chain(below).any(|it| self.file.line_range(it).is_empty())
    }

    /// Takes those written entries from a map that `is_gone` picks. Their comments stay.
    pub fn remove(&self, map: &Node, is_gone: &dyn Fn(&Entry) -> bool) -> Option<Reshaping> {
        let map = map.alias_target().unwrap_or(map);
        let left = map.written_entries()?.iter().filter(|it| !is_gone(it));
        let patches = self.replace(map, &Form::Map(Pair::kept(left)))?.patches;
        // What is left stays where it is, and so may change at the same time.
        let extent = patches.first()?.span.to(patches.last()?.span).range();
        Some(Reshaping { extent, patches })
    }

    /// The parts of `region` that `form` keeps, in order. `None` if they lack one of its anchors.
    fn kept_parts(&self, form: &Form, region: &Range<usize>) -> Option<Vec<Range<usize>>> {
        let (mut kept, mut pending) = (Vec::new(), vec![form]);
        while let Some(form) = pending.pop() {
            match form {
                Form::Kept(node) => kept.push(extent(node)),
                Form::List(items) | Form::Row(items) => pending.extend(items),
                Form::Map(pairs) => pairs.iter().for_each(|pair| match pair {
                    Pair::Kept(entry) => kept.push(entry_extent(entry)),
                    Pair::New(key, value) => pending.extend([key, value]),
                }),
                Form::Text(_) | Form::Plain(_) => {}
            }
        }
        kept.retain(|it| region.start <= it.start && it.end <= region.end);
        kept.sort_by_key(|it| (it.start, it.end));
        kept.dedup();
        let is_kept = |anchor: &usize| {
            let after = kept.partition_point(|it| it.start <= *anchor);
            after > 0 && kept[after - 1].contains(anchor)
        };
        let later = &self.anchors[self.anchors.partition_point(|&it| it < region.start)..];
        later.iter().take_while(|&&it| it < region.end).all(is_kept).then_some(kept)
    }

    fn layout(&self, region: Range<usize>, indent: usize) -> Layout<'_> {
        let Self { file, slots, style, .. } = self;
        let (lines, line) = (Vec::new(), Line { indent, ..Line::default() });
        Layout { file, slots, style: *style, region, comments: Comments::default(), lines, line }
    }
}

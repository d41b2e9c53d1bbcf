//! Anchors, the aliases that use them, and copies of shared values.

use std::ops::Range;

use toscope_base::source::SourceFile;

use super::scanner::{Member, Scanner};
use super::value::Value;
use super::written;
use crate::tree::{Entry, Node};

/// The maps that a merge key takes its entries from.
pub(super) fn merge_sources(merge: &Entry) -> &[Node] {
    merge.value.items().unwrap_or(std::slice::from_ref(&merge.value))
}

/// The index among the written entries of `map` of a merge key that offers `key`.
pub(super) fn merge_with(map: &Node, key: &str) -> Option<usize> {
    let map = Some(map.alias_target().unwrap_or(map)).filter(|map| !map.is_plain_map())?;
    map.written_entries()?.iter().position(|entry| {
        entry.is_merge() && merge_sources(entry).iter().any(|source| source.get(key).is_some())
    })
}

/// Whether any merge key in the document takes entries from `node`.
pub(super) fn is_merged(root: &Node, node: &Node) -> bool {
    let mut found = false;
    written::walk(root, &mut |map| {
        for merge in map.written_entries().unwrap_or_default().iter().filter(|e| e.is_merge()) {
            found |= merge_sources(merge).iter().chain([&merge.value]).any(|s| s.is_same(node));
        }
    });
    found
}

/// The first alias after `range` of an anchor inside it.
pub(super) fn first_alias<'n>(root: &'n Node, range: &Range<usize>) -> Option<&'n Node> {
    let mut user = None;
    written::walk(root, &mut |node| {
        let anchor = node.alias_target().and_then(Node::anchor);
        let inside = anchor.is_some_and(|anchor| range.contains(&(anchor.start as usize)));
        if user.is_none() && inside && node.span().start as usize >= range.end {
            user = Some(node);
        }
    });
    user
}

/// The member whose value is `alias`; `None` when it is a key, or part of one.
pub(super) fn member_with<'n>(
    scanner: Scanner,
    parent: &'n Node,
    alias: &Node,
) -> Option<Member<'n>> {
    let holds = |value: &Node| value.span().contains(alias.span());
    let index = match parent.written_entries() {
        Some(entries) => entries.iter().position(|entry| holds(&entry.value))?,
        None => parent.items()?.iter().position(holds)?,
    };
    let member = scanner.member(parent, index);
    match member.value.alias_target() {
        Some(_) => Some(member),
        None => member_with(scanner, member.value, alias),
    }
}

/// Makes copies of values for one place in the text. What has an anchor that can be named
/// there stays shared.
pub(super) struct ValueCopier<'a> {
    file: &'a SourceFile,
    /// By name, the last anchor before the place.
    visible: rustc_hash::FxHashMap<&'a str, &'a Node>,
}

impl<'a> ValueCopier<'a> {
    pub fn new(file: &'a SourceFile, root: &'a Node, at: usize) -> Self {
        let mut visible = rustc_hash::FxHashMap::default();
        written::walk(root, &mut |node| {
            if node.anchor().is_some_and(|anchor| (anchor.start as usize) < at) {
                visible.extend(written::anchor_name(file, node).map(|name| (name, node)));
            }
        });
        Self { file, visible }
    }

    pub fn copy(&self, node: &Node) -> Value {
        let target = node.alias_target().unwrap_or(node);
        match written::anchor_name(self.file, target).and_then(|name| self.visible.get(name)) {
            Some(named) if named.is_same(target) => Value::alias(self.file, target),
            _ => self.spell_out(target),
        }
    }

    /// A copy that is itself no alias.
    pub fn spell_out(&self, node: &Node) -> Value {
        let node = node.alias_target().unwrap_or(node);
        let entries = node.written_entries().unwrap_or_default().iter();
        let entries = entries.map(|entry| (&entry.key, &entry.value));
        Value::shaped_as(self.file, node, entries, &|child| self.copy(child))
    }
}

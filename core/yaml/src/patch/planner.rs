//! Works out the text edits of the next pass on the way to a change.

use std::ops::Range;

use toscope_base::source::Span;

use super::anchors::{self, ValueCopier};
use super::change::Change;
use super::error::PatchError;
use super::file_style::FileStyle;
use super::path::{self, PathSegment};
use super::scanner::{Member, Scanner};
use super::text_edit::TextEdit;
use super::value::Value;
use super::writer::NewMember;
use super::{block, flow, written};
use crate::tree::Node;

pub(super) struct Planner<'a> {
    pub scanner: Scanner<'a>,
    pub root: &'a Node,
    pub file_style: FileStyle,
}

pub(super) struct Pass {
    pub edits: Vec<TextEdit>,
    /// Whether the change is then made. Until then, the document means what it meant.
    pub is_last: bool,
}

fn preparing(edits: Vec<TextEdit>) -> Result<Pass, PatchError> {
    Ok(Pass { edits, is_last: false })
}

fn finishing(edits: Vec<TextEdit>) -> Result<Pass, PatchError> {
    Ok(Pass { edits, is_last: true })
}

impl Planner<'_> {
    pub fn next_pass(&self, path: &[PathSegment], change: &Change) -> Result<Pass, PatchError> {
        let mut owner: Option<Member> = None;
        for (depth, segment) in path.iter().enumerate() {
            let node = owner.as_ref().map_or(self.root, |member| member.value);
            let below = &path[depth + 1..];
            let fits = match segment {
                PathSegment::Key { .. } => node.entries().is_some(),
                PathSegment::Index(index) => {
                    node.items().is_some_and(|items| *index <= items.len())
                }
            };
            match (&owner, change) {
                (Some(member), Change::Set(value)) if node.is_null() => {
                    return self.set(member, &value.nested(&path[depth..]));
                }
                _ if !fits => {
                    let (path, found) = (path[..depth].into(), node.describe());
                    return Err(PatchError::InTheWay { path, found });
                }
                (Some(member), _) if node.alias_target().is_some() => {
                    return self.open_alias(member);
                }
                _ => {}
            }
            let written = written_index(node, segment);
            let stays = matches!(change, Change::Set(_) | Change::Restate(_)) || !below.is_empty();
            if let Some(index) = written.filter(|_| stays) {
                owner = Some(self.scanner.member(node, index));
            } else if self.scanner.is_bare_pair(node) {
                return preparing(flow::add_braces(self.scanner, &self.file_style, node));
            } else {
                return match change {
                    Change::Remove(old) if below.is_empty() => {
                        self.remove_child(owner.as_ref(), node, segment, old)
                    }
                    _ => self.add_child(node, segment, below, change),
                };
            }
        }
        match (&owner, change) {
            (Some(member), Change::Set(value)) => self.set(member, value),
            (Some(member), Change::Restate(value)) => {
                let old = written::start_of(member.value)..member.end;
                self.move_anchor_out(old)
                    .unwrap_or_else(|| finishing(self.replace(member, value, None)))
            }
            _ => {
                Err(PatchError::InTheWay { path: path.into(), found: "the whole document".into() })
            }
        }
    }

    fn set(&self, member: &Member, value: &Value) -> Result<Pass, PatchError> {
        let old = member.value;
        let anchor = old.anchor().map(Span::range);
        // Only a map can follow into a merge key, so the anchor goes with the old one.
        if let Some(anchor) = anchor.clone()
            && !value.is_map()
            && anchors::is_merged(self.root, old)
            && let Some(moved) = self.move_anchor_out(anchor.clone())
        {
            let blanks = self.scanner.before_blanks(anchor.start);
            let start = if self.scanner.starts_line(anchor.start) { anchor.start } else { blanks };
            let mut moved = moved?;
            moved.edits.push((start..anchor.end, String::new()));
            return Ok(moved);
        }
        let start = anchor.map_or(written::start_of(old), |anchor| anchor.end);
        self.move_anchor_out(start..member.end).unwrap_or_else(|| {
            let anchor = written::anchor_name(self.scanner.0, old);
            finishing(self.replace_anchored(member, (value, anchor), Some(old)))
        })
    }

    /// Adds what `segment` names to the text of `parent`. A merge key may have brought it so far.
    fn add_child(
        &self,
        parent: &Node,
        segment: &PathSegment,
        below: &[PathSegment],
        change: &Change,
    ) -> Result<Pass, PatchError> {
        let index = insertion_index(parent, segment);
        let key = segment.name().map(Value::key);
        let merged =
            segment.child_of(parent).filter(|merged| !below.is_empty() && !merged.is_null());
        match (merged, change) {
            (Some(merged), _) => {
                let copy = self.copier_at(parent, index).copy(merged);
                preparing(self.insert(parent, index, &[(key, copy)]))
            }
            (None, Change::Set(value) | Change::Restate(value) | Change::Insert(value)) => {
                finishing(self.insert(parent, index, &[(key, value.nested(below))]))
            }
            (None, Change::Remove(_)) => Err(PatchError::ReadBack),
        }
    }

    fn remove_child(
        &self,
        owner: Option<&Member>,
        parent: &Node,
        segment: &PathSegment,
        old: &[PathSegment],
    ) -> Result<Pass, PatchError> {
        if let Some(merge) = segment.name().and_then(|key| anchors::merge_with(parent, key)) {
            return self.spell_out_merge(parent, merge);
        }
        let index = written_index(parent, segment).ok_or(PatchError::ReadBack)?;
        let member = self.scanner.member(parent, index);
        if let Some(moved) = self.move_anchor_out(member.start..member.end) {
            return moved;
        }
        let dropped = path::follow(member.value, old);
        let dropped = dropped.filter(|old| member.value.span().contains(old.span()));
        let edits = match owner {
            Some(owner) if written::count(parent) == 1 && !parent.is_flow() => {
                let empty = match segment {
                    PathSegment::Key { .. } => Value::Map { entries: Vec::new(), flow: true },
                    PathSegment::Index(_) => Value::List { items: Vec::new(), flow: true },
                };
                self.replace_anchored(
                    owner,
                    (&empty, written::anchor_name(self.scanner.0, parent)),
                    dropped,
                )
            }
            _ => self.remove(parent, index, dropped),
        };
        // A duplicate of the key would come to light.
        let mut earlier = parent.written_entries().unwrap_or_default().iter().take(index);
        Ok(Pass { edits, is_last: !earlier.any(|entry| entry.key.text() == segment.name()) })
    }

    /// Replaces an alias by a collection that says the same and can take a change.
    fn open_alias(&self, member: &Member) -> Result<Pass, PatchError> {
        let alias = member.value;
        let copier = ValueCopier::new(self.scanner.0, self.root, alias.span().start as usize);
        // An item with one key is a name and its value, and nothing is left to merge.
        let named_item = member.key.is_none() && alias.only_entry().is_some();
        let opened = match alias.entries() {
            Some(_) if !named_item => Value::merging(copier.copy(alias)),
            _ => copier.spell_out(alias),
        };
        preparing(self.replace(member, &opened, None))
    }

    /// Writes out the entries that the merge key at `index` brings, and then removes it.
    fn spell_out_merge(&self, map: &Node, index: usize) -> Result<Pass, PatchError> {
        let merge = &map.written_entries().unwrap_or_default()[index];
        let offered = anchors::merge_sources(merge).iter().filter_map(Node::entries).flatten();
        let offered: rustc_hash::FxHashSet<_> = offered.map(|entry| entry.key.span()).collect();
        let copier = self.copier_at(map, index + 1);
        let brought = map.entries().unwrap_or_default().iter();
        let brought: Vec<_> = brought
            .filter(|entry| offered.contains(&entry.key.span()))
            .map(|entry| (Some(Value::of(self.scanner.0, &entry.key)), copier.copy(&entry.value)))
            .collect();
        if !brought.is_empty() {
            return preparing(self.insert(map, index + 1, &brought));
        }
        let member = self.scanner.member(map, index);
        self.move_anchor_out(member.start..member.end)
            .unwrap_or_else(|| preparing(self.remove(map, index, None)))
    }

    /// If an anchor in `deleted` is still used, moves it with its value to its first alias.
    fn move_anchor_out(&self, deleted: Range<usize>) -> Option<Result<Pass, PatchError>> {
        self.scanner.text().get(deleted.clone()).filter(|text| text.contains('&'))?;
        let alias = anchors::first_alias(self.root, &deleted)?;
        let name = written::anchor_name(self.scanner.0, alias.alias_target()?)?;
        let Some(member) = anchors::member_with(self.scanner, self.root, alias) else {
            return Some(Err(PatchError::AnchorInUse(name.into())));
        };
        let copy = ValueCopier::new(self.scanner.0, self.root, alias.span().start as usize)
            .spell_out(alias);
        Some(preparing(self.replace_anchored(&member, (&copy, Some(name)), None)))
    }

    /// For a new member of `parent` that is to get this index.
    fn copier_at(&self, parent: &Node, index: usize) -> ValueCopier<'_> {
        let earlier = index.checked_sub(1).map(|index| self.scanner.member(parent, index).end);
        ValueCopier::new(self.scanner.0, self.root, earlier.unwrap_or(parent.span().start as usize))
    }

    fn replace(&self, member: &Member, value: &Value, dropped: Option<&Node>) -> Vec<TextEdit> {
        self.replace_anchored(member, (value, None), dropped)
    }

    fn replace_anchored(
        &self,
        member: &Member,
        anchored: (&Value, Option<&str>),
        dropped: Option<&Node>,
    ) -> Vec<TextEdit> {
        let replace = if member.parent.is_flow() { flow::replace } else { block::replace };
        replace(self.scanner, &self.file_style, member, anchored, dropped)
    }

    fn insert(&self, parent: &Node, index: usize, members: &[NewMember]) -> Vec<TextEdit> {
        let insert = if parent.is_flow() { flow::insert } else { block::insert };
        insert(self.scanner, &self.file_style, parent, index, members)
    }

    fn remove(&self, parent: &Node, index: usize, dropped: Option<&Node>) -> Vec<TextEdit> {
        let remove = if parent.is_flow() { flow::remove } else { block::remove };
        remove(self.scanner, parent, index, dropped)
    }
}

/// Which of the members in the text of `parent` the segment names. Of duplicates, the last counts.
pub(super) fn written_index(parent: &Node, segment: &PathSegment) -> Option<usize> {
    match segment {
        PathSegment::Key { name, .. } if parent.is_plain_map() => parent.position(name),
        PathSegment::Key { name, .. } => parent
            .written_entries()?
            .iter()
            .rposition(|entry| !entry.is_merge() && entry.key.text() == Some(name)),
        PathSegment::Index(index) => {
            Some(*index).filter(|&index| parent.items().is_some() && index < written::count(parent))
        }
    }
}

/// The index that a new member gets among those in the text of `parent`.
fn insertion_index(parent: &Node, segment: &PathSegment) -> usize {
    match segment {
        PathSegment::Index(index) => *index,
        PathSegment::Key { after: None, .. } => written::count(parent),
        PathSegment::Key { after: Some(siblings), .. } => {
            let last = parent.written_entries().unwrap_or_default().iter().rposition(|entry| {
                entry.is_merge() || siblings.iter().any(|name| entry.key.text() == Some(name))
            });
            last.map_or(0, |index| index + 1)
        }
    }
}

//! Works out the next replacement of text on the way to a change.

use std::ops::Range;

use toscope_base::source::Span;

use super::anchors::{self, Copier};
use super::change::Change;
use super::habits::Habits;
use super::layout::{Layout, Member};
use super::obstacle::Obstacle;
use super::path::{self, Step};
use super::splices::Splice;
use super::value::Value;
use super::writer::NewMember;
use super::{block, flow, written};
use crate::tree::Node;

pub(super) struct Planner<'a> {
    pub layout: Layout<'a>,
    pub root: &'a Node,
    pub habits: Habits,
}

pub(super) struct Move {
    pub splices: Vec<Splice>,
    /// Whether the change is then made. Until then, the document means what it meant.
    pub is_last: bool,
}

fn preparing(splices: Vec<Splice>) -> Result<Move, Obstacle> {
    Ok(Move { splices, is_last: false })
}

fn finishing(splices: Vec<Splice>) -> Result<Move, Obstacle> {
    Ok(Move { splices, is_last: true })
}

impl Planner<'_> {
    pub fn next_move(&self, path: &[Step], change: &Change) -> Result<Move, Obstacle> {
        let mut holder: Option<Member> = None;
        for (depth, step) in path.iter().enumerate() {
            let node = holder.as_ref().map_or(self.root, |member| member.value);
            let below = &path[depth + 1..];
            let fits = match step {
                Step::Key { .. } => node.entries().is_some(),
                Step::Index(index) => node.items().is_some_and(|items| *index <= items.len()),
            };
            match (&holder, change) {
                (Some(member), Change::Set(value)) if node.is_null() => {
                    return self.set(member, &value.nested(&path[depth..]));
                }
                _ if !fits => {
                    let (path, found) = (path[..depth].into(), node.describe());
                    return Err(Obstacle::InTheWay { path, found });
                }
                (Some(member), _) if node.alias_target().is_some() => {
                    return self.open_alias(member);
                }
                _ => {}
            }
            let written = written_index(node, step);
            let stays = matches!(change, Change::Set(_) | Change::Reword(_)) || !below.is_empty();
            if let Some(index) = written.filter(|_| stays) {
                holder = Some(self.layout.member(node, index));
            } else if self.layout.is_bare_pair(node) {
                return preparing(flow::embrace(self.layout, &self.habits, node));
            } else {
                return match change {
                    Change::Remove(old) if below.is_empty() => {
                        self.remove_child(holder.as_ref(), node, step, old)
                    }
                    _ => self.add_child(node, step, below, change),
                };
            }
        }
        match (&holder, change) {
            (Some(member), Change::Set(value)) => self.set(member, value),
            (Some(member), Change::Reword(value)) => {
                let old = written::start_of(member.value)..member.end;
                self.rescue_anchor(old)
                    .unwrap_or_else(|| finishing(self.replace(member, value, None)))
            }
            _ => Err(Obstacle::InTheWay { path: path.into(), found: "the whole document".into() }),
        }
    }

    fn set(&self, member: &Member, value: &Value) -> Result<Move, Obstacle> {
        let old = member.value;
        let anchor = old.anchor().map(Span::range);
        // Only a map can follow into a merge key, so the anchor goes with the old one.
        if let Some(anchor) = anchor.clone()
            && !value.is_map()
            && anchors::is_merged(self.root, old)
            && let Some(rescue) = self.rescue_anchor(anchor.clone())
        {
            let blanks = self.layout.before_blanks(anchor.start);
            let start = if self.layout.starts_line(anchor.start) { anchor.start } else { blanks };
            let mut rescue = rescue?;
            rescue.splices.push((start..anchor.end, String::new()));
            return Ok(rescue);
        }
        let start = anchor.map_or(written::start_of(old), |anchor| anchor.end);
        self.rescue_anchor(start..member.end).unwrap_or_else(|| {
            let anchor = written::anchor_name(self.layout.0, old);
            finishing(self.replace_marked(member, (value, anchor), Some(old)))
        })
    }

    /// Adds what `step` names to the text of `parent`. A merge key may have brought it so far.
    fn add_child(
        &self,
        parent: &Node,
        step: &Step,
        below: &[Step],
        change: &Change,
    ) -> Result<Move, Obstacle> {
        let index = place_for(parent, step);
        let key = step.name().map(Value::key);
        let merged = step.child_of(parent).filter(|merged| !below.is_empty() && !merged.is_null());
        match (merged, change) {
            (Some(merged), _) => {
                let copy = self.copier_at(parent, index).copy(merged);
                preparing(self.insert(parent, index, &[(key, copy)]))
            }
            (None, Change::Set(value) | Change::Reword(value) | Change::Insert(value)) => {
                finishing(self.insert(parent, index, &[(key, value.nested(below))]))
            }
            (None, Change::Remove(_)) => Err(Obstacle::ReadBack),
        }
    }

    fn remove_child(
        &self,
        holder: Option<&Member>,
        parent: &Node,
        step: &Step,
        old: &[Step],
    ) -> Result<Move, Obstacle> {
        if let Some(merge) = step.name().and_then(|key| anchors::merge_with(parent, key)) {
            return self.spell_out_merge(parent, merge);
        }
        let index = written_index(parent, step).ok_or(Obstacle::ReadBack)?;
        let member = self.layout.member(parent, index);
        if let Some(rescue) = self.rescue_anchor(member.start..member.end) {
            return rescue;
        }
        let dropped = path::follow(member.value, old);
        let dropped = dropped.filter(|old| member.value.span().contains(old.span()));
        let splices = match holder {
            Some(holder) if written::count(parent) == 1 && !parent.is_flow() => {
                let empty = match step {
                    Step::Key { .. } => Value::Map { entries: Vec::new(), flow: true },
                    Step::Index(_) => Value::List { items: Vec::new(), flow: true },
                };
                self.replace_marked(
                    holder,
                    (&empty, written::anchor_name(self.layout.0, parent)),
                    dropped,
                )
            }
            _ => self.remove(parent, index, dropped),
        };
        // A duplicate of the key would come to light.
        let mut earlier = parent.written_entries().unwrap_or_default().iter().take(index);
        Ok(Move { splices, is_last: !earlier.any(|entry| entry.key.text() == step.name()) })
    }

    /// Replaces an alias by a collection that says the same and can take a change.
    fn open_alias(&self, member: &Member) -> Result<Move, Obstacle> {
        let alias = member.value;
        let copier = Copier::new(self.layout.0, self.root, alias.span().start as usize);
        // An item with one key is a name and its value, and nothing is left to merge.
        let named_item = member.key.is_none() && alias.only_entry().is_some();
        let opened = match alias.entries() {
            Some(_) if !named_item => Value::merging(copier.copy(alias)),
            _ => copier.spell_out(alias),
        };
        preparing(self.replace(member, &opened, None))
    }

    /// Writes out the entries that the merge key at `index` brings, and then removes it.
    fn spell_out_merge(&self, map: &Node, index: usize) -> Result<Move, Obstacle> {
        let merge = &map.written_entries().unwrap_or_default()[index];
        let offered = anchors::merge_sources(merge).iter().filter_map(Node::entries).flatten();
        let offered: rustc_hash::FxHashSet<_> = offered.map(|entry| entry.key.span()).collect();
        let copier = self.copier_at(map, index + 1);
        let brought = map.entries().unwrap_or_default().iter();
        let brought: Vec<_> = brought
            .filter(|entry| offered.contains(&entry.key.span()))
            .map(|entry| (Some(Value::of(self.layout.0, &entry.key)), copier.copy(&entry.value)))
            .collect();
        if !brought.is_empty() {
            return preparing(self.insert(map, index + 1, &brought));
        }
        let member = self.layout.member(map, index);
        self.rescue_anchor(member.start..member.end)
            .unwrap_or_else(|| preparing(self.remove(map, index, None)))
    }

    /// If an anchor in `doomed` is still used, moves it with its value to its first alias.
    fn rescue_anchor(&self, doomed: Range<usize>) -> Option<Result<Move, Obstacle>> {
        self.layout.text().get(doomed.clone()).filter(|text| text.contains('&'))?;
        let alias = anchors::first_user(self.root, &doomed)?;
        let name = written::anchor_name(self.layout.0, alias.alias_target()?)?;
        let Some(member) = anchors::member_with(self.layout, self.root, alias) else {
            return Some(Err(Obstacle::AnchorInUse(name.into())));
        };
        let copy =
            Copier::new(self.layout.0, self.root, alias.span().start as usize).spell_out(alias);
        Some(preparing(self.replace_marked(&member, (&copy, Some(name)), None)))
    }

    /// For a new member of `parent` that is to get this index.
    fn copier_at(&self, parent: &Node, index: usize) -> Copier<'_> {
        let earlier = index.checked_sub(1).map(|index| self.layout.member(parent, index).end);
        Copier::new(self.layout.0, self.root, earlier.unwrap_or(parent.span().start as usize))
    }

    fn replace(&self, member: &Member, value: &Value, dropped: Option<&Node>) -> Vec<Splice> {
        self.replace_marked(member, (value, None), dropped)
    }

    fn replace_marked(
        &self,
        member: &Member,
        anchored: (&Value, Option<&str>),
        dropped: Option<&Node>,
    ) -> Vec<Splice> {
        let replace = if member.parent.is_flow() { flow::replace } else { block::replace };
        replace(self.layout, &self.habits, member, anchored, dropped)
    }

    fn insert(&self, parent: &Node, index: usize, members: &[NewMember]) -> Vec<Splice> {
        let insert = if parent.is_flow() { flow::insert } else { block::insert };
        insert(self.layout, &self.habits, parent, index, members)
    }

    fn remove(&self, parent: &Node, index: usize, dropped: Option<&Node>) -> Vec<Splice> {
        let remove = if parent.is_flow() { flow::remove } else { block::remove };
        remove(self.layout, parent, index, dropped)
    }
}

/// Which of the members in the text of `parent` the step names. Of duplicates, the last counts.
pub(super) fn written_index(parent: &Node, step: &Step) -> Option<usize> {
    match step {
        Step::Key { name, .. } if parent.is_plain_map() => parent.position(name),
        Step::Key { name, .. } => parent
            .written_entries()?
            .iter()
            .rposition(|entry| !entry.is_merge() && entry.key.text() == Some(name)),
        Step::Index(index) => {
            Some(*index).filter(|&index| parent.items().is_some() && index < written::count(parent))
        }
    }
}

/// The index that a new member gets among those in the text of `parent`.
fn place_for(parent: &Node, step: &Step) -> usize {
    match step {
        Step::Index(index) => *index,
        Step::Key { after: None, .. } => written::count(parent),
        Step::Key { after: Some(siblings), .. } => {
            let last = parent.written_entries().unwrap_or_default().iter().rposition(|entry| {
                entry.is_merge() || siblings.iter().any(|name| entry.key.text() == Some(name))
            });
            last.map_or(0, |index| index + 1)
        }
    }
}

//! Compares what a document meant before a change with what it means after it.

use toscope_base::source::SourceFile;

use super::change::Change;
use super::compare::{Comparison, SegmentRef, has_merge};
use super::path::{Path, PathSegment};
use crate::tree::Node;

/// The other places that differ, all of them aliases of what was changed. `None` when the
/// change is not there, or anything else differs. `file` is the text of `after`.
pub(super) fn check(
    file: &SourceFile,
    before: &Node,
    after: &Node,
    path: &[PathSegment],
    change: &Change,
) -> Option<Vec<Path>> {
    let mut comparison = Comparison::default();
    let (mut old, mut new) = (Some(before), after);
    let mut anchored = false;
    for (depth, segment) in path.iter().enumerate() {
        anchored |= new.anchor().is_some();
        let last = (depth + 1 == path.len()).then_some(change);
        comparison.siblings(old, new, segment, last)?;
        if let Some(Change::Remove(_)) = last {
            break;
        }
        (old, new) = (old.and_then(|old| segment.child_of(old)), segment.child_of(new)?);
        comparison.current_path.push(SegmentRef::of(segment));
    }
    if let Change::Set(value) | Change::Restate(value) | Change::Insert(value) = change {
        anchored |= new.anchor().is_some();
        value.is_equal_to(file, new).then_some(())?;
    }
    let explained = comparison.differences.iter().all(|(_, shared)| anchored && *shared);
    explained.then(|| comparison.differences.into_iter().map(|(path, _)| path).collect())
}

impl<'a> Comparison<'a> {
    /// Compares all children but the one at `segment`. `change` is given if it happens right there.
    fn siblings(
        &mut self,
        old: Option<&'a Node>,
        new: &'a Node,
        segment: &PathSegment,
        change: Option<&Change>,
    ) -> Option<()> {
        let removed = matches!(change, Some(Change::Remove(_)));
        match segment {
            PathSegment::Key { name, .. } => {
                (!removed || new.get(name).is_none()).then_some(())?;
                let shared = old.is_some_and(has_merge);
                let old = old.and_then(Node::entries).unwrap_or_default();
                self.entries(old, new.entries()?, Some(name), shared);
            }
            PathSegment::Index(index) => {
                let inserted = matches!(change, Some(Change::Insert(_)));
                let others = |items: &'a [Node], skip: bool| -> Vec<_> {
                    items.iter().enumerate().filter(|(at, _)| !(skip && at == index)).collect()
                };
                let old = others(old.and_then(Node::items).unwrap_or_default(), !inserted);
                let new = others(new.items()?, !removed);
                (old.len() == new.len()).then_some(())?;
                for ((at, old), (_, new)) in old.into_iter().zip(new) {
                    self.children(SegmentRef::Index(at), Some(old), Some(new), false);
                }
            }
        }
        Some(())
    }
}

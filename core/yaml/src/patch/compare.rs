//! Finds the places where two trees differ in meaning.

use toscope_base::sort::LeanSort;

use super::path::{Path, PathSegment};
use crate::scalar::ScalarType;
use crate::tree::{Entry, Node};

pub(super) fn are_equal(old: &Node, new: &Node) -> bool {
    let mut comparison = Comparison::default();
    comparison.nodes(old, new, false);
    comparison.differences.is_empty()
}

/// Whether two scalars of this type say the same.
pub(super) fn same_text(ty: ScalarType, one: &str, other: &str) -> bool {
    match ty {
        ScalarType::Null => true,
        ScalarType::Boolean => one.eq_ignore_ascii_case(other),
        _ => one == other,
    }
}

/// A segment that borrows its key, since most are dropped unused.
#[derive(Clone, Copy)]
pub(super) enum SegmentRef<'a> {
    Key(&'a str),
    Index(usize),
}

impl<'a> SegmentRef<'a> {
    pub fn of(segment: &'a PathSegment) -> Self {
        match segment {
            PathSegment::Key { name, .. } => SegmentRef::Key(name),
            PathSegment::Index(index) => SegmentRef::Index(*index),
        }
    }
}

#[derive(Default)]
pub(super) struct Comparison<'a> {
    pub current_path: Vec<SegmentRef<'a>>,
    /// Each with whether an alias or a merge key leads to it.
    pub differences: Vec<(Path, bool)>,
}

impl<'a> Comparison<'a> {
    fn nodes(&mut self, old: &'a Node, new: &'a Node, shared: bool) {
        let shared = shared || old.alias_target().is_some() || new.alias_target().is_some();
        if let (Some(before), Some(after)) = (old.entries(), new.entries()) {
            return self.entries(before, after, None, shared || has_merge(old) || has_merge(new));
        }
        match (old.items(), new.items(), old.scalar(), new.scalar()) {
            (Some(old), Some(new), ..) if old.len() == new.len() => {
                for (at, (old, new)) in old.iter().zip(new).enumerate() {
                    self.children(SegmentRef::Index(at), Some(old), Some(new), shared);
                }
            }
            (.., Some(old), Some(new))
                if old.ty == new.ty && same_text(old.ty, &old.text, &new.text) => {}
            _ => self.differ(shared),
        }
    }

    /// The order of keys means nothing, and spelling out a merge key may change it.
    pub fn entries(
        &mut self,
        old: &'a [Entry],
        new: &'a [Entry],
        except: Option<&str>,
        shared: bool,
    ) {
        let sorted = |entries: &'a [Entry]| {
            let others =
                entries.iter().filter(|entry| except.is_none() || entry.key.text() != except);
            let mut others: Vec<_> = others.collect();
            others.lean_sort_by_key(|entry| entry.key.text());
            others.into_iter().peekable()
        };
        let (mut old, mut new) = (sorted(old), sorted(new));
        while let Some(key) = old.peek().into_iter().chain(new.peek()).map(|e| e.key.text()).min() {
            let [old, new] = [&mut old, &mut new].map(|side| side.next_if(|e| e.key.text() == key));
            let by_alias = old.or(new).is_some_and(|entry| entry.key.alias_target().is_some());
            let (old, new) = (old.map(|entry| &entry.value), new.map(|entry| &entry.value));
            self.children(SegmentRef::Key(key.unwrap_or("?")), old, new, shared || by_alias);
        }
    }

    pub fn children(
        &mut self,
        at: SegmentRef<'a>,
        old: Option<&'a Node>,
        new: Option<&'a Node>,
        shared: bool,
    ) {
        self.current_path.push(at);
        match (old, new) {
            (Some(old), Some(new)) => self.nodes(old, new, shared),
            _ => self.differ(shared),
        }
        self.current_path.pop();
    }

    fn differ(&mut self, shared: bool) {
        let path = self.current_path.iter().fold(Path::default(), |path, place| match *place {
            SegmentRef::Key(name) => path.key(name),
            SegmentRef::Index(index) => path.index(index),
        });
        self.differences.push((path, shared));
    }
}

/// Whether the entries of `map` may come from elsewhere.
pub(super) fn has_merge(map: &Node) -> bool {
    map.written_entries().is_none_or(|entries| entries.iter().any(Entry::is_merge))
}

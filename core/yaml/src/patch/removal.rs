//! Removes members with all that belongs to them, and many at a time where that is safe.

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;

use super::change::Change;
use super::draft::Draft;
use super::error::PatchError;
use super::file_style::FileStyle;
use super::path::{Path, PathSegment};
use super::planner::Planner;
use super::scanner::Scanner;
use super::trivia::Trivia;
use super::value::Value;
use super::{compare, written};
use crate::scalar::ScalarType;
use crate::tree::{Entry, Node};

/// The value at `path` is to go, and so are the parents below `kept` that hold nothing else.
pub struct Removal {
    pub path: Path,
    pub kept: Path,
    /// Whether the key of a list that it empties may stay with no value, to head the items that
    /// are commented out below it.
    pub may_leave_null: bool,
}

impl Removal {
    pub fn new(path: Path, kept: &Path) -> Self {
        Self { path, kept: kept.clone(), may_leave_null: false }
    }
}

impl Draft<'_> {
    /// Like [`remove`](Self::remove), but its own comments and its blank line go with it.
    pub fn remove_whole(&mut self, removal: &Removal) -> Result<(), PatchError> {
        if self.leaves_null(removal) {
            let nothing = Value::Scalar { text: String::new(), ty: ScalarType::Null, style: None };
            return self.set(&removal.path.parent(), nothing);
        }
        self.remove_trivia(&[removal]);
        self.remove(&removal.path, &removal.kept)
    }

    fn leaves_null(&self, Removal { path, kept, may_leave_null }: &Removal) -> bool {
        let list = || Trivia::of(Scanner(self.file()), self.written(&path.parent())?);
        *may_leave_null
            && self.removed_length(path, kept) + 1 == path.len()
            && list().is_some_and(|list| list.has_disabled_items())
    }

    /// Removes all that `find` finds in the document. It is asked again after each round, since a
    /// removal shifts indices, and through an anchor may do the work of several.
    pub fn remove_all(&mut self, find: &dyn Fn(&Node) -> Vec<Removal>) -> Result<(), PatchError> {
        let mut left = usize::MAX;
        loop {
            let found = find(&self.root);
            let Some(first) = found.first() else { return Ok(()) };
            if found.len() >= std::mem::replace(&mut left, found.len()) {
                return Err(PatchError::ReadBack);
            }
            match &self.independent(&found)[..] {
                [] => self.remove_whole(first)?,
                several => self.remove_together(several)?,
            }
        }
    }

    /// Those that share no text with anything, and do not stand next to each other.
    fn independent<'r>(&self, removals: &'r [Removal]) -> Vec<&'r Removal> {
        let scanner = Scanner(self.file());
        let mut claims = Vec::new();
        for removal in
            removals.iter().filter(|it| self.is_unshared(&it.path) && !self.leaves_null(it))
        {
            let removed = &removal.path[..self.removed_length(&removal.path, &removal.kept)];
            let Some((member, index)) = self.written(removed) else { continue };
            let (parent, whole) = (member.parent, member.parent.span().range());
            let from =
                index.checked_sub(1).map_or(whole.start, |it| scanner.member(parent, it).end);
            let next = Some(index + 1).filter(|&next| next < written::count(parent));
            claims.push((
                from..next.map_or(whole.end, |it| scanner.member(parent, it).start),
                removal,
            ));
        }
        claims.lean_sort_by_key(|(range, _)| range.start);
        let mut taken = 0;
        claims.retain(|(range, _)| {
            let is_free = range.start > taken;
            taken = if is_free { range.end } else { taken };
            is_free
        });
        claims.into_iter().map(|(_, removal)| removal).collect()
    }

    /// Whether no anchor, alias, merge key or duplicate key has a part in the value at `path`.
    fn is_unshared(&self, path: &Path) -> bool {
        let mut node = &self.root;
        for segment in path.iter() {
            let written = node.written_entries().map(<[_]>::as_ptr);
            let is_as_written = written == node.entries().map(<[_]>::as_ptr);
            let is_own = node.anchor().is_none() && node.alias_target().is_none();
            let is_plain = is_own && is_as_written && !Scanner(self.file()).is_bare_pair(node);
            match segment.child_of(node).filter(|_| is_plain) {
                Some(child) => node = child,
                None => return false,
            }
        }
        let mut has_anchor = false;
        written::walk(node, &mut |part| has_anchor |= part.anchor().is_some());
        !has_anchor
    }

    /// In one pass, which is read back once.
    fn remove_together(&mut self, removals: &[&Removal]) -> Result<(), PatchError> {
        self.remove_trivia(removals);
        let file_style = FileStyle::of(self.file(), &self.root, &[]);
        let planner = Planner { scanner: Scanner(self.file()), root: &self.root, file_style };
        let (mut edits, mut gone) = (Vec::new(), Vec::new());
        for Removal { path, kept, .. } in removals {
            let (removed, inside) = path.split_at(self.removed_length(path, kept));
            edits.extend(planner.next_pass(removed, &Change::Remove(inside.to_vec()))?.edits);
            gone.push(removed);
        }
        let expected = without(&self.root, &gone);
        self.rewrite(edits)?;
        compare::are_equal(&expected, &self.root).then_some(()).ok_or(PatchError::ReadBack)
    }

    /// Takes out the comments and the blank lines that would be left behind.
    fn remove_trivia(&mut self, removals: &[&Removal]) {
        let trivia = |path: &[PathSegment]| Trivia::of(Scanner(self.file()), self.written(path)?);
        let mut ranges = Vec::new();
        for Removal { path, kept, .. } in removals {
            let removed = &path[..self.removed_length(path, kept)];
            ranges.extend(trivia(path).map(|it| it.comments()).unwrap_or_default());
            ranges
                .extend(trivia(removed).and_then(|it| it.spare_lines(removed.len() == path.len())));
        }
        self.restyle(ranges.into_iter().map(|range| (range, String::new())).collect());
    }
}

/// What `node` means without the values at `paths`.
fn without(node: &Node, paths: &[&[PathSegment]]) -> Node {
    let mut below = FxHashMap::<(Option<&str>, usize), Vec<&[PathSegment]>>::default();
    for (segment, rest) in paths.iter().filter_map(|path| path.split_first()) {
        let index = if let PathSegment::Index(index) = segment { *index } else { 0 };
        below.entry((segment.name(), index)).or_default().push(rest);
    }
    let left_of = |place, child: &Node| match below.get(&place) {
        None => Some(child.clone()),
        Some(rests) if rests.iter().any(|rest| rest.is_empty()) => None,
        Some(rests) => Some(without(child, rests)),
    };
    if let Some(items) = node.items() {
        let items = items.iter().enumerate().filter_map(|(index, it)| left_of((None, index), it));
        return Node::list(node.span(), items.collect());
    }
    let entries = node.entries().unwrap_or_default().iter().filter_map(|Entry { key, value }| {
        Some(Entry { key: key.clone(), value: left_of((key.text(), 0), value)? })
    });
    Node::map(node.span(), entries.collect())
}

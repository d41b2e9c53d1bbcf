//! A file with changes made to it, each of which has been read back.

use toscope_base::source::{Patch, SourceFile};

use super::change::Change;
use super::error::PatchError;
use super::file_style::{self, FileStyle};
use super::path::{self, Path, PathSegment};
use super::planner::{self, Pass, Planner};
use super::scanner::{self, Scanner};
use super::text_edit::{EditLog, TextEdit};
use super::value::Value;
use super::{anchors, compare, diff, readback};
use crate::tree::{Entry, Node};

/// A readable file with some changes made to it. After an error it is of no further use.
pub struct Draft<'a> {
    original: &'a SourceFile,
    /// `None` until the first change.
    pub(super) changed: Option<SourceFile>,
    pub(super) root: Node,
    pub(super) edits: EditLog,
    pub(super) also_changed: Vec<Path>,
}

/// What a draft comes to.
pub struct Patched {
    pub patches: Vec<Patch>,
    /// The places that change too, because they are aliases of text that changes.
    pub also_changed: Vec<Path>,
}

/// Far more than any change takes; it is here so that no text can cause a hang.
pub(super) const MAX_PASSES: usize = 500;

impl<'a> Draft<'a> {
    pub fn new(file: &'a SourceFile, root: &Node) -> Self {
        Self {
            original: file,
            changed: None,
            root: root.clone(),
            edits: EditLog::default(),
            also_changed: Vec::new(),
        }
    }

    /// The value that is at `path` now.
    pub fn get(&self, path: &Path) -> Option<&Node> {
        path.find(&self.root)
    }

    /// The same, to be written in another place.
    pub fn value_at(&self, path: &Path) -> Option<Value> {
        Some(Value::of(self.file(), self.get(path)?))
    }

    /// Makes `value` the value at `path`, creating the keys that lead there. The index just
    /// past the end of a list appends to it.
    pub fn set(&mut self, path: &Path, value: Value) -> Result<(), PatchError> {
        let value = if file_style::is_json(&self.root) { value.into_json() } else { value };
        for (path, change) in diff::changes(self.file(), self.get(path), path, &value) {
            self.apply(&path, &change)?;
        }
        let arrived = self.get(path).is_some_and(|node| value.is_equal_to(self.file(), node));
        if arrived { Ok(()) } else { Err(PatchError::ReadBack) }
    }

    /// Removes the value at `path`, and the parents below `kept` that hold nothing else.
    /// A map that is left with only `<<: *name` becomes `*name`.
    pub fn remove(&mut self, path: &Path, kept: &Path) -> Result<(), PatchError> {
        if self.get(path).is_none() {
            return Ok(());
        }
        let length = self.removed_length(path, kept);
        self.apply(&path[..length], &Change::Remove(path[length..].to_vec()))?;
        self.close_alias(&path[..length - 1])
    }

    /// Turns the scalar at `path` into a map that has it under `key`.
    pub fn expand(&mut self, path: &Path, key: &str) -> Result<(), PatchError> {
        let Some(node) = self.get(path).filter(|node| node.entries().is_none() && !node.is_null())
        else {
            return Ok(());
        };
        let value = Value::map([(key, self.in_place(node))]);
        self.apply(path, &Change::Restate(value))
    }

    /// Undoes [`expand`](Self::expand), if the map has nothing but a scalar under `key`.
    pub fn collapse(&mut self, path: &Path, key: &str) -> Result<(), PatchError> {
        match self.lone_entry(path) {
            Some(entry) if entry.key.text() == Some(key) && entry.value.scalar().is_some() => {
                self.apply(path, &Change::Restate(self.in_place(&entry.value)))
            }
            _ => Ok(()),
        }
    }

    /// Takes the places that `intended` picks off the list of those that change too.
    pub fn accept_side_effects(&mut self, intended: &dyn Fn(&Path) -> bool) {
        self.also_changed.retain(|path| !intended(path));
    }

    pub fn finish(self) -> Patched {
        Patched { patches: self.edits.into_patches(self.original), also_changed: self.also_changed }
    }

    pub(super) fn file(&self) -> &SourceFile {
        self.changed.as_ref().unwrap_or(self.original)
    }

    fn close_alias(&mut self, path: &[PathSegment]) -> Result<(), PatchError> {
        let merge = self.lone_entry(path).filter(|entry| entry.is_merge() && !path.is_empty());
        match merge.and_then(|merge| merge.value.alias_target()) {
            Some(source) if source.entries().is_some() => {
                self.apply(path, &Change::Restate(Value::alias(self.file(), source)))
            }
            _ => Ok(()),
        }
    }

    /// The entry of a map whose text has nothing else: no other entry, comment or anchor.
    fn lone_entry(&self, path: &[PathSegment]) -> Option<&Entry> {
        let map = path::follow(&self.root, path)?;
        let [entry] = map.written_entries()? else { return None };
        let comments = Scanner(self.file()).comments(map.span().range(), map, None);
        (comments.is_empty() && map.anchor().or(entry.value.anchor()).is_none()).then_some(entry)
    }

    /// A scalar or an alias of one, to be written again as it is.
    fn in_place(&self, node: &Node) -> Value {
        match node.alias_target() {
            Some(target) => Value::alias(self.file(), target),
            None => Value::of(self.file(), node),
        }
    }

    /// How many segments of `path` lead to the outermost member that goes with its value.
    pub(super) fn removed_length(&self, path: &Path, kept: &Path) -> usize {
        let mut length = path.len();
        while length > kept.len() + 1 && self.is_removed_with_child(&path[..length - 1]) {
            length -= 1;
        }
        length
    }

    /// Whether the collection at `path` has one child, and no reason to stay without it.
    fn is_removed_with_child(&self, path: &[PathSegment]) -> bool {
        let Some((last, above)) = path.split_last() else { return false };
        let Some(parent) = path::follow(&self.root, above) else { return false };
        let Some(node) = last.child_of(parent) else { return false };
        let children = node.entries().map(<[_]>::len).or(node.items().map(<[_]>::len));
        // Brackets in block style may well have been written empty, and were no work of ours.
        let own_brackets = node.is_flow() && !parent.is_flow();
        let uncovers = last.name().is_some_and(|key| anchors::merge_with(parent, key).is_some());
        children == Some(1) && node.anchor().is_none() && !own_brackets && !uncovers
    }

    pub(super) fn apply(
        &mut self,
        path: &[PathSegment],
        change: &Change,
    ) -> Result<(), PatchError> {
        let before = self.root.clone();
        let file_style = FileStyle::of(self.file(), &self.root, path);
        for _ in 0..MAX_PASSES {
            let planner = Planner { scanner: Scanner(self.file()), root: &self.root, file_style };
            let Pass { edits, is_last } = planner.next_pass(path, change)?;
            self.rewrite(edits)?;
            if is_last {
                let others = readback::check(self.file(), &before, &self.root, path, change);
                self.also_changed.extend(others.ok_or(PatchError::ReadBack)?);
                return Ok(());
            }
        }
        Err(PatchError::ReadBack)
    }

    pub(super) fn rewrite(&mut self, edits: Vec<TextEdit>) -> Result<(), PatchError> {
        (self.changed, self.root, self.edits) = self.reread(edits).ok_or(PatchError::ReadBack)?;
        Ok(())
    }

    /// Changes how the text looks, unless that would change what it means.
    pub(super) fn restyle(&mut self, edits: Vec<TextEdit>) {
        let reread = if edits.is_empty() { None } else { self.reread(edits) };
        if let Some(same) = reread.filter(|(_, root, _)| compare::are_equal(&self.root, root)) {
            (self.changed, self.root, self.edits) = same;
        }
    }

    /// The file, its tree and all edits as they would be after these. `None` if it is unreadable.
    fn reread(&self, edits: Vec<TextEdit>) -> Option<(Option<SourceFile>, Node, EditLog)> {
        let (file, mut all) = (self.file(), self.edits.clone());
        let mut text = file.text().to_owned();
        all.apply(&mut text, edits, file.newline());
        let file = SourceFile::new(file.id(), file.path().to_owned(), text);
        let document = crate::parse(&file);
        let root = document.root.filter(|_| document.readable)?;
        Some((Some(file), root, all))
    }

    /// The member at `path` and its index, if all of the way there is written out.
    pub(super) fn written(&self, path: &[PathSegment]) -> Option<(scanner::Member<'_>, usize)> {
        let (last, above) = path.split_last()?;
        let scanner = Scanner(self.file());
        let parent = above.iter().try_fold(&self.root, |node, segment| {
            Some(scanner.member(node, planner::written_index(node, segment)?).value)
        })?;
        let index = planner::written_index(parent, last)?;
        Some((scanner.member(parent, index), index))
    }
}

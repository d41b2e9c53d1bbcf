//! Swaps neighbours in a collection and renames keys. Comments stay with their entries.

use std::ops::Range;

use toscope_base::source::SourceFile;

use super::change::Change;
use super::draft::{Draft, MAX_PASSES};
use super::error::PatchError;
use super::file_style::FileStyle;
use super::path::{Path, PathSegment};
use super::planner::{Pass, Planner};
use super::scanner::{Member, Scanner};
use super::text_edit::{EditLog, TextEdit};
use super::value::Value;
use super::{anchors, compare, readback, written};
use crate::tree::Node;

impl Draft<'_> {
    /// Swaps the members of the collection at `path` that the one-segment paths `first` and
    /// `second` name. In its meaning, they follow one another.
    pub fn swap(&mut self, path: &Path, first: &Path, second: &Path) -> Result<(), PatchError> {
        let segments = [&first[0], &second[0]];
        self.write_out(path, segments[0])?;
        self.write_out(path, segments[1])?;
        if self.try_swap(path, segments).is_some() {
            return Ok(());
        }
        // An alias may not come before its anchor, so the anchors leave the first of the two.
        self.move_anchors_out(&child_path(path, segments[0]))?;
        self.try_swap(path, segments).map_or_else(|| self.remove_and_insert(path, segments), Ok)
    }

    /// Gives the entry `name` of the map at `path` the key `key`.
    pub fn rename_key(&mut self, path: &Path, name: &str, key: Value) -> Result<(), PatchError> {
        let old = path.key(name);
        self.write_out(path, &old[path.len()])?;
        let map = self.get(path).ok_or(PatchError::ReadBack)?;
        let entries = map.written_entries().unwrap_or_default();
        let named: Vec<_> = entries.iter().filter(|it| it.key.text() == Some(name)).collect();
        let [entry] = named[..] else { return Err(PatchError::ReadBack) };
        let key = key.styled_like(&entry.key);
        let written = FileStyle::of(self.file(), &self.root, &old).flow(&key, None);
        let edit = (entry.key.span().range(), written);
        let mut expected = Value::of(self.file(), map);
        if let Value::Map { entries, .. } = untagged(&mut expected) {
            let renamed = entries.iter_mut().find(|(old, _)| old.scalar_text() == Some(name));
            renamed.ok_or(PatchError::ReadBack)?.0 = key;
        }
        self.commit(path, vec![edit], expected).ok_or(PatchError::ReadBack)
    }

    /// Moves the anchors in the value at `path` to their first aliases after it.
    fn move_anchors_out(&mut self, path: &Path) -> Result<(), PatchError> {
        self.prepare(path, &Change::Restate(Value::text("")))?;
        let (file, value) = (self.file(), self.get(path).ok_or(PatchError::ReadBack)?);
        let (mut later, mut used) = (Vec::new(), Vec::new());
        written::walk(&self.root, &mut |node| {
            used.extend(node.alias_target().and_then(Node::anchor));
            later.extend(
                written::anchor_name(file, node).filter(|_| node.span().start >= value.span().end),
            );
        });
        // Some readers take no anchor twice, so the one that was left behind goes.
        let mut edits = Vec::new();
        written::walk(value, &mut |node| {
            let has_moved =
                written::anchor_name(file, node).is_some_and(|name| later.contains(&name));
            let spare = node.anchor().filter(|anchor| has_moved && !used.contains(anchor));
            edits.extend(
                spare.map(|anchor| (with_blanks(Scanner(file), anchor.range()), String::new())),
            );
        });
        self.apply_equivalent(edits)
    }

    /// Makes the member at `segment` part of the collection's own text, and of no merge key's.
    fn write_out(&mut self, path: &Path, segment: &PathSegment) -> Result<(), PatchError> {
        let inner = child_path(path, segment);
        self.prepare(&inner, &Change::Insert(Value::text("")))?;
        let is_merged = |draft: &Self| {
            let map = draft.get(path).zip(segment.name());
            map.is_some_and(|(map, key)| anchors::merge_with(map, key).is_some())
        };
        for _ in 0..MAX_PASSES {
            if !is_merged(self) {
                return Ok(());
            }
            let Pass { edits, .. } = self.plan(&inner, &Change::Remove(Vec::new()))?;
            self.apply_equivalent(edits)?;
        }
        Err(PatchError::ReadBack)
    }

    /// Makes all passes towards `change` but the last. They leave the meaning as it is.
    fn prepare(&mut self, path: &Path, change: &Change) -> Result<(), PatchError> {
        for _ in 0..MAX_PASSES {
            match self.plan(path, change)? {
                Pass { is_last: true, .. } => return Ok(()),
                Pass { edits, .. } => self.apply_equivalent(edits)?,
            }
        }
        Err(PatchError::ReadBack)
    }

    fn plan(&self, path: &Path, change: &Change) -> Result<Pass, PatchError> {
        let file_style = FileStyle::of(self.file(), &self.root, path);
        Planner { scanner: Scanner(self.file()), root: &self.root, file_style }
            .next_pass(path, change)
    }

    /// Applies edits that must change no meaning.
    fn apply_equivalent(&mut self, edits: Vec<TextEdit>) -> Result<(), PatchError> {
        let (file, root) = self.read(&edits).ok_or(PatchError::ReadBack)?;
        if !compare::are_equal(&self.root, &root) {
            return Err(PatchError::ReadBack);
        }
        self.adopt(edits, file, root);
        Ok(())
    }

    /// `None`, with nothing changed, if the text would then say anything else.
    fn try_swap(&mut self, path: &Path, segments: [&PathSegment; 2]) -> Option<()> {
        let (parent, scanner) = (self.get(path)?, Scanner(self.file()));
        let [first, second] = segments.map(|segment| written_index(parent, segment));
        let members = [first?, second?].map(|index| scanner.member(parent, index));
        let parts = members.each_ref().map(|member| moving_ranges(scanner, member));
        let text = |range: &Range<usize>| scanner.text()[range.clone()].replace("\r\n", "\n");
        let pairs = parts[0].iter().zip(&parts[1]);
        let edits =
            pairs.flat_map(|(one, other)| [(one.clone(), text(other)), (other.clone(), text(one))]);
        let edits = edits.collect();
        let mut expected = Value::of(self.file(), parent);
        if let Value::List { items, .. } = untagged(&mut expected) {
            items.swap(first?, second?);
        }
        self.commit(path, edits, expected)
    }

    /// For the few texts that cannot trade places, such as a block of text that ends the file.
    fn remove_and_insert(
        &mut self,
        path: &Path,
        segments: [&PathSegment; 2],
    ) -> Result<(), PatchError> {
        let [first, second] = segments.map(|segment| child_path(path, segment));
        let value = Value::of(self.file(), self.get(&second).ok_or(PatchError::ReadBack)?);
        self.apply(&second, &Change::Remove(Vec::new()))?;
        let Some(name) = segments[1].name() else {
            return self.apply(&first, &Change::Insert(value));
        };
        let entries = self.get(path).and_then(Node::entries).unwrap_or_default();
        let keys = entries.iter().filter_map(|entry| entry.key.text());
        let earlier: Vec<_> = keys.take_while(|key| Some(*key) != segments[0].name()).collect();
        let place = path.key_after(name, &earlier);
        self.apply(&place, &Change::Set(value))
    }

    /// Makes `edits` if `expected` is then at `path`, and nothing else differs but its aliases.
    fn commit(&mut self, path: &Path, edits: Vec<TextEdit>, expected: Value) -> Option<()> {
        let (file, root) = self.read(&edits)?;
        let others = readback::check(&file, &self.root, &root, path, &Change::Set(expected))?;
        self.also_changed.extend(others);
        self.adopt(edits, file, root);
        Some(())
    }

    fn read(&self, edits: &[TextEdit]) -> Option<(SourceFile, Node)> {
        let (old, mut text) = (self.file(), self.file().text().to_owned());
        EditLog::default().apply(&mut text, edits.to_vec(), old.newline());
        let file = SourceFile::new(old.id(), old.path().into(), text);
        let document = crate::parse(&file);
        Some((file, document.root.filter(|_| document.readable)?))
    }

    fn adopt(&mut self, edits: Vec<TextEdit>, file: SourceFile, root: Node) {
        let (mut text, newline) = (self.file().text().to_owned(), self.file().newline().to_owned());
        self.edits.apply(&mut text, edits, &newline);
        (self.changed, self.root) = (Some(file), root);
    }
}

fn child_path(path: &Path, segment: &PathSegment) -> Path {
    match segment {
        PathSegment::Key { name, .. } => path.key(name),
        PathSegment::Index(index) => path.index(*index),
    }
}

/// With the blanks after it, or those before it if it ends its line.
fn with_blanks(scanner: Scanner, mark: Range<usize>) -> Range<usize> {
    match scanner.after_blanks(mark.end) {
        end if end == scanner.line(mark.end).end => scanner.before_blanks(mark.start)..end,
        end => mark.start..end,
    }
}

fn untagged(value: &mut Value) -> &mut Value {
    match value {
        Value::Tagged { value, .. } => value,
        value => value,
    }
}

fn written_index(parent: &Node, segment: &PathSegment) -> Option<usize> {
    match segment {
        PathSegment::Key { name, .. } => {
            parent.written_entries()?.iter().rposition(|entry| entry.key.text() == Some(name))
        }
        PathSegment::Index(index) => Some(*index).filter(|&index| index < written::count(parent)),
    }
}

/// The text that moves with a member. In lines, that is the member with the comments above, beside
/// and inside it. In brackets, it is the member, and then the end of a line of its own.
fn moving_ranges(scanner: Scanner, member: &Member) -> Vec<Range<usize>> {
    let line_end = scanner.line(member.end).end;
    if member.parent.is_flow() {
        let rest =
            scanner.after(member.end, ',').filter(|&at| at <= line_end).unwrap_or(member.end);
        let ends_line = scanner.is_blank(rest..line_end) || scanner.is_comment(rest..line_end);
        let tail = (scanner.starts_line(member.start) && ends_line).then_some(rest..line_end);
        return std::iter::once(member.start..member.end).chain(tail).collect();
    }
    let column = scanner.column(member.start);
    let mut start = member.start;
    while let Some(above) = scanner.previous_line_end(start).map(|end| scanner.line(end))
        && scanner.starts_line(start)
        && scanner.is_comment(above.clone())
        && scanner.margin(above.start).len() == column
    {
        start = above.start + column;
    }
    let inner_comments = scanner.lines_after(member.end).take_while(|line| {
        scanner.is_comment(line.clone()) && scanner.margin(line.start).len() > column
    });
    std::iter::once(start..inner_comments.last().map_or(line_end, |line| line.end)).collect()
}

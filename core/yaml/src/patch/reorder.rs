//! Swaps neighbours in a collection and renames keys. Comments stay with their entries.

use std::ops::Range;

use toscope_base::source::SourceFile;

use super::change::Change;
use super::draft::{Draft, MOST_MOVES};
use super::habits::Habits;
use super::layout::{Layout, Member};
use super::moves::{Move, Planner};
use super::obstacle::Obstacle;
use super::path::{Path, Step};
use super::splices::{Splice, Splices};
use super::value::Value;
use super::{anchors, compare, readback, written};
use crate::tree::Node;

impl Draft<'_> {
    /// Swaps the members of the collection at `path` that the one-step paths `first` and `second`
    /// name. In its meaning, they follow one another.
    pub fn swap(&mut self, path: &Path, first: &Path, second: &Path) -> Result<(), Obstacle> {
        let steps = [&first[0], &second[0]];
        self.write_out(path, steps[0])?;
        self.write_out(path, steps[1])?;
        if self.try_swap(path, steps).is_some() {
            return Ok(());
        }
        // An alias may not come before its anchor, so the anchors leave the first of the two.
        self.give_up_anchors(&below(path, steps[0]))?;
        self.try_swap(path, steps).map_or_else(|| self.write_again(path, steps), Ok)
    }

    /// Gives the entry `name` of the map at `path` the key `key`.
    pub fn rename_key(&mut self, path: &Path, name: &str, key: Value) -> Result<(), Obstacle> {
        let old = path.key(name);
        self.write_out(path, &old[path.len()])?;
        let map = self.get(path).ok_or(Obstacle::ReadBack)?;
        let entries = map.written_entries().unwrap_or_default();
        let named: Vec<_> = entries.iter().filter(|it| it.key.text() == Some(name)).collect();
        let [entry] = named[..] else { return Err(Obstacle::ReadBack) };
        let key = key.styled_like(&entry.key);
        let written = Habits::of(self.file(), &self.root, &old).flow(&key, None);
        let splice = (entry.key.span().range(), written);
        let mut expected = Value::of(self.file(), map);
        if let Value::Map { entries, .. } = untagged(&mut expected) {
            let renamed = entries.iter_mut().find(|(old, _)| old.scalar_text() == Some(name));
            renamed.ok_or(Obstacle::ReadBack)?.0 = key;
        }
        self.commit(path, vec![splice], expected).ok_or(Obstacle::ReadBack)
    }

    /// Moves the anchors in the value at `path` to their first aliases after it.
    fn give_up_anchors(&mut self, path: &Path) -> Result<(), Obstacle> {
        self.prepare(path, &Change::Reword(Value::text("")))?;
        let (file, value) = (self.file(), self.get(path).ok_or(Obstacle::ReadBack)?);
        let (mut later, mut used) = (Vec::new(), Vec::new());
        written::walk(&self.root, &mut |node| {
            used.extend(node.alias_target().and_then(Node::anchor));
            later.extend(
                written::anchor_name(file, node).filter(|_| node.span().start >= value.span().end),
            );
        });
        // Some readers take no anchor twice, so the one that was left behind goes.
        let mut splices = Vec::new();
        written::walk(value, &mut |node| {
            let has_moved =
                written::anchor_name(file, node).is_some_and(|name| later.contains(&name));
            let spare = node.anchor().filter(|anchor| has_moved && !used.contains(anchor));
            splices.extend(
                spare.map(|anchor| (with_blanks(Layout(file), anchor.range()), String::new())),
            );
        });
        self.make(splices)
    }

    /// Makes the member at `step` part of the collection's own text, and of no merge key's.
    fn write_out(&mut self, path: &Path, step: &Step) -> Result<(), Obstacle> {
        let inner = below(path, step);
        self.prepare(&inner, &Change::Insert(Value::text("")))?;
        let is_merged = |draft: &Self| {
            let map = draft.get(path).zip(step.name());
            map.is_some_and(|(map, key)| anchors::merge_with(map, key).is_some())
        };
        for _ in 0..MOST_MOVES {
            if !is_merged(self) {
                return Ok(());
            }
            let Move { splices, .. } = self.plan(&inner, &Change::Remove(Vec::new()))?;
            self.make(splices)?;
        }
        Err(Obstacle::ReadBack)
    }

    /// Makes all moves towards `change` but the last. They leave the meaning as it is.
    fn prepare(&mut self, path: &Path, change: &Change) -> Result<(), Obstacle> {
        for _ in 0..MOST_MOVES {
            match self.plan(path, change)? {
                Move { is_last: true, .. } => return Ok(()),
                Move { splices, .. } => self.make(splices)?,
            }
        }
        Err(Obstacle::ReadBack)
    }

    fn plan(&self, path: &Path, change: &Change) -> Result<Move, Obstacle> {
        let habits = Habits::of(self.file(), &self.root, path);
        Planner { layout: Layout(self.file()), root: &self.root, habits }.next_move(path, change)
    }

    /// Of a move that is to change no meaning.
    fn make(&mut self, splices: Vec<Splice>) -> Result<(), Obstacle> {
        let (file, root) = self.read(&splices).ok_or(Obstacle::ReadBack)?;
        if !compare::are_equal(&self.root, &root) {
            return Err(Obstacle::ReadBack);
        }
        self.adopt(splices, file, root);
        Ok(())
    }

    /// `None`, with nothing changed, if the text would then say anything else.
    fn try_swap(&mut self, path: &Path, steps: [&Step; 2]) -> Option<()> {
        let (parent, layout) = (self.get(path)?, Layout(self.file()));
        let [first, second] = steps.map(|step| written_index(parent, step));
        let members = [first?, second?].map(|index| layout.member(parent, index));
        let parts = members.each_ref().map(|member| travelling_parts(layout, member));
        let text = |range: &Range<usize>| layout.text()[range.clone()].replace("\r\n", "\n");
        let pairs = parts[0].iter().zip(&parts[1]);
        let splices =
            pairs.flat_map(|(one, other)| [(one.clone(), text(other)), (other.clone(), text(one))]);
        let splices = splices.collect();
        let mut expected = Value::of(self.file(), parent);
        if let Value::List { items, .. } = untagged(&mut expected) {
            items.swap(first?, second?);
        }
        self.commit(path, splices, expected)
    }

    /// For the few texts that cannot trade places, such as a block of text that ends the file.
    fn write_again(&mut self, path: &Path, steps: [&Step; 2]) -> Result<(), Obstacle> {
        let [first, second] = steps.map(|step| below(path, step));
        let value = Value::of(self.file(), self.get(&second).ok_or(Obstacle::ReadBack)?);
        self.apply(&second, &Change::Remove(Vec::new()))?;
        let Some(name) = steps[1].name() else { return self.apply(&first, &Change::Insert(value)) };
        let entries = self.get(path).and_then(Node::entries).unwrap_or_default();
        let keys = entries.iter().filter_map(|entry| entry.key.text());
        let earlier: Vec<_> = keys.take_while(|key| Some(*key) != steps[0].name()).collect();
        let place = path.key_after(name, &earlier);
        self.apply(&place, &Change::Set(value))
    }

    /// Makes `splices` if `expected` is then at `path`, and nothing else differs but its aliases.
    fn commit(&mut self, path: &Path, splices: Vec<Splice>, expected: Value) -> Option<()> {
        let (file, root) = self.read(&splices)?;
        let others = readback::check(&file, &self.root, &root, path, &Change::Set(expected))?;
        self.also_changed.extend(others);
        self.adopt(splices, file, root);
        Some(())
    }

    fn read(&self, splices: &[Splice]) -> Option<(SourceFile, Node)> {
        let (old, mut text) = (self.file(), self.file().text().to_owned());
        Splices::default().apply(&mut text, splices.to_vec(), old.newline());
        let file = SourceFile::new(old.id(), old.path().into(), text);
        let document = crate::parse(&file);
        Some((file, document.root.filter(|_| document.readable)?))
    }

    fn adopt(&mut self, splices: Vec<Splice>, file: SourceFile, root: Node) {
        let (mut text, newline) = (self.file().text().to_owned(), self.file().newline().to_owned());
        self.splices.apply(&mut text, splices, &newline);
        (self.changed, self.root) = (Some(file), root);
    }
}

fn below(path: &Path, step: &Step) -> Path {
    match step {
        Step::Key { name, .. } => path.key(name),
        Step::Index(index) => path.index(*index),
    }
}

/// With the blanks after it, or those before it if it ends its line.
fn with_blanks(layout: Layout, mark: Range<usize>) -> Range<usize> {
    match layout.after_blanks(mark.end) {
        end if end == layout.line(mark.end).end => layout.before_blanks(mark.start)..end,
        end => mark.start..end,
    }
}

fn untagged(value: &mut Value) -> &mut Value {
    match value {
        Value::Tagged { value, .. } => value,
        value => value,
    }
}

fn written_index(parent: &Node, step: &Step) -> Option<usize> {
    match step {
        Step::Key { name, .. } => {
            parent.written_entries()?.iter().rposition(|entry| entry.key.text() == Some(name))
        }
        Step::Index(index) => Some(*index).filter(|&index| index < written::count(parent)),
    }
}

/// The text that moves with a member. In lines, that is the member with the comments above, beside
/// and inside it. In brackets, it is the member, and then the end of a line of its own.
fn travelling_parts(layout: Layout, member: &Member) -> Vec<Range<usize>> {
    let line_end = layout.line(member.end).end;
    if member.parent.is_flow() {
        let rest = layout.after(member.end, ',').filter(|&at| at <= line_end).unwrap_or(member.end);
        let ends_line = layout.is_blank(rest..line_end) || layout.is_comment(rest..line_end);
        let tail = (layout.starts_line(member.start) && ends_line).then_some(rest..line_end);
        return std::iter::once(member.start..member.end).chain(tail).collect();
    }
    let column = layout.column(member.start);
    let mut start = member.start;
    while let Some(above) = layout.previous_line_end(start).map(|end| layout.line(end))
        && layout.starts_line(start)
        && layout.is_comment(above.clone())
        && layout.margin(above.start).len() == column
    {
        start = above.start + column;
    }
    let inner_comments = layout.lines_after(member.end).take_while(|line| {
        layout.is_comment(line.clone()) && layout.margin(line.start).len() > column
    });
    std::iter::once(start..inner_comments.last().map_or(line_end, |line| line.end)).collect()
}

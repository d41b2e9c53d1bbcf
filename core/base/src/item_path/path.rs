//! The path of an item: its file, and the steps from there to it.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::{SmallVec, smallvec};

use super::kind::ItemKind;
use super::segment::Segment;
use crate::TypeKind;

/// Names any part of any file: a template, a type, a member of one, or a part of a value.
///
/// A path says what is meant and not how it is written. It is the same in every dialect, for a
/// short form and a long one, and after an edit of other text. It need not lead anywhere: what is
/// asked of a path that names nothing, or the wrong kind of thing, is refused or answered with
/// `None`.
///
/// Start from a top-level item and go inwards, as in
/// `ItemPath::node("db").capability("host").property("num_cpus")`. To take a path apart, use an
/// accessor such as [`as_node`](Self::as_node), or match on its [`segments`](Self::segments).
///
/// A path with no [`file`](Self::file) lies in the entry file. That of a type means the first type
/// of its name, which is the entry file's if it has one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ItemPath {
    file: Option<Box<str>>,
    #[serde(serialize_with = "serialize_segments", deserialize_with = "deserialize_segments")]
    segments: Segments,
}

/// Each node of a topology has a path in the outline and in the diagram, so one segment is inline.
type Segments = SmallVec<[Segment; 1]>;

/// Files and their top-level items.
impl ItemPath {
    /// The entry file itself.
    pub fn entry_file() -> Self {
        Self { file: None, segments: Segments::new() }
    }

    /// The same item in the file with this path or URL.
    pub fn in_file(self, file: &str) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    /// A top-level item of any kind.
    pub fn named(kind: ItemKind, name: &str) -> Self {
        Self { file: None, segments: smallvec![Segment::Named(kind, name.into())] }
    }

    /// A node template.
    pub fn node(name: &str) -> Self {
        Self::named(ItemKind::Node, name)
    }

    /// A relationship template.
    pub fn relationship_template(name: &str) -> Self {
        Self::named(ItemKind::RelationshipTemplate, name)
    }

    /// A group.
    pub fn group(name: &str) -> Self {
        Self::named(ItemKind::Group, name)
    }

    /// A policy.
    pub fn policy(name: &str) -> Self {
        Self::named(ItemKind::Policy, name)
    }

    /// An input of the topology.
    pub fn topology_input(name: &str) -> Self {
        Self::named(ItemKind::Input, name)
    }

    /// An output of the topology.
    pub fn topology_output(name: &str) -> Self {
        Self::named(ItemKind::Output, name)
    }

    /// A workflow.
    pub fn workflow(name: &str) -> Self {
        Self::named(ItemKind::Workflow, name)
    }

    /// A type, by the name that its definition has: the full one, without an import's prefix.
    pub fn type_definition(kind: TypeKind, name: &str) -> Self {
        Self::named(ItemKind::Type(kind), name)
    }

    /// A requirement assignment of the node template `source`. `index` counts its assignments of
    /// that requirement from 0.
    ///
    /// Short for `node(source).requirement(requirement).assignment(index)`.
    pub fn relationship(source: &str, requirement: &str, index: u32) -> Self {
        let segments = smallvec![
            Segment::Named(ItemKind::Node, source.into()),
            Segment::Named(ItemKind::Requirement, requirement.into()),
            Segment::Assignment(index),
        ];
        Self { file: None, segments }
    }
}

/// The items inside an item.
impl ItemPath {
    /// A property of this item.
    pub fn property(&self, name: &str) -> Self {
        self.member(ItemKind::Property, name)
    }

    /// An attribute of this item.
    pub fn attribute(&self, name: &str) -> Self {
        self.member(ItemKind::Attribute, name)
    }

    /// A capability of this node template or node type.
    pub fn capability(&self, name: &str) -> Self {
        self.member(ItemKind::Capability, name)
    }

    /// A requirement of this node template or node type.
    pub fn requirement(&self, name: &str) -> Self {
        self.member(ItemKind::Requirement, name)
    }

    /// An artifact of this item.
    pub fn artifact(&self, name: &str) -> Self {
        self.member(ItemKind::Artifact, name)
    }

    /// An interface of this item.
    pub fn interface(&self, name: &str) -> Self {
        self.member(ItemKind::Interface, name)
    }

    /// An operation or a notification of this interface or interface type.
    pub fn operation(&self, name: &str) -> Self {
        self.member(ItemKind::Operation, name)
    }

    /// An input of this workflow, interface or operation.
    pub fn input(&self, name: &str) -> Self {
        self.member(ItemKind::Input, name)
    }

    /// An output of this workflow or operation.
    pub fn output(&self, name: &str) -> Self {
        self.member(ItemKind::Output, name)
    }

    /// A step of this workflow.
    pub fn step(&self, name: &str) -> Self {
        self.member(ItemKind::Step, name)
    }

    /// A keyname of this item, such as `description`.
    pub fn keyname(&self, name: &str) -> Self {
        self.member(ItemKind::Keyname, name)
    }

    /// A member of any kind.
    pub fn member(&self, kind: ItemKind, name: &str) -> Self {
        self.child(Segment::Named(kind, name.into()))
    }

    /// One of the assignments of this requirement, counted from 0.
    pub fn assignment(&self, index: u32) -> Self {
        self.child(Segment::Assignment(index))
    }

    /// The assignment of this requirement whose target is the node template `target`.
    pub fn assignment_to(&self, target: &str) -> Self {
        self.child(Segment::AssignmentTo(target.into()))
    }

    /// An entry of this map. That of a section is the member that it holds, so that an item has
    /// one path: `keyname("inputs").key("port")` is `input("port")`.
    pub fn key(&self, key: &str) -> Self {
        self.child(Segment::Key(key.into()))
    }

    /// An item of this list, counted from 0.
    pub fn index(&self, index: usize) -> Self {
        self.child(Segment::Index(index))
    }

    /// The item that `segment` leads to from this one.
    pub fn child(&self, segment: Segment) -> Self {
        let mut child = self.clone();
        child.push(segment);
        child
    }

    /// The item that `segments` lead to from this one.
    pub fn join(&self, segments: &[Segment]) -> Self {
        let mut inner = self.clone();
        segments.iter().for_each(|segment| inner.push(segment.clone()));
        inner
    }

    fn push(&mut self, segment: Segment) {
        let member = match (self.last().and_then(Segment::section_of), segment) {
            (Some(kind), Segment::Key(name)) => Segment::Named(kind, name),
            (Some(kind), member @ Segment::Named(own, _)) if own == kind => member,
            (_, segment) => return self.segments.push(segment),
        };
        self.segments.pop();
        self.segments.push(member);
    }
}

/// Taking a path apart. Only [`file`](Self::file) says which file the item is in.
impl ItemPath {
    /// The path or URL of its file. `None` is the entry file.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The steps from the file to the item. The file itself has none.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The step that leads to the item itself.
    pub fn last(&self) -> Option<&Segment> {
        self.segments.last()
    }

    /// `None` for what has no name: a file, a requirement assignment, or a part of a value.
    pub fn kind(&self) -> Option<ItemKind> {
        Some(self.last()?.as_named()?.0)
    }

    /// The item's own name, or its key in a map.
    pub fn name(&self) -> Option<&str> {
        self.last()?.name()
    }

    /// The item that this one lies in. `None` for a file.
    pub fn parent(&self) -> Option<Self> {
        Some(self.truncated(self.segments.len().checked_sub(1)?))
    }

    /// The item that the first `len` segments name, or this one if it has no more.
    pub fn truncated(&self, len: usize) -> Self {
        Self {
            file: self.file.clone(),
            segments: self.segments.iter().take(len).cloned().collect(),
        }
    }

    /// Whether it is `outer` or lies inside it. A member lies in its section.
    pub fn starts_with(&self, outer: &Self) -> bool {
        self.strip_prefix(outer).is_some()
    }

    /// The segments that lead from `outer` to this item, if it [starts with](Self::starts_with) it.
    pub fn strip_prefix(&self, outer: &Self) -> Option<&[Segment]> {
        if self.file != outer.file {
            return None;
        }
        self.segments.strip_prefix(outer.segments()).or_else(|| {
            let (section, above) = outer.segments.split_last()?;
            let inside = self.segments.strip_prefix(above)?;
            (section.section_of()? == inside.first()?.as_named()?.0).then_some(inside)
        })
    }

    /// Whether it is, or lies in, an item of this kind.
    pub fn lies_in(&self, kind: ItemKind) -> bool {
        self.segments.iter().filter_map(Segment::as_named).any(|(own, _)| own == kind)
    }

    /// The kind and the name of the top-level item that it is or lies in.
    pub fn top_level(&self) -> Option<(ItemKind, &str)> {
        self.segments.first()?.as_named()
    }

    /// Its kind and its name, if it is itself a top-level item.
    pub fn as_top_level(&self) -> Option<(ItemKind, &str)> {
        self.top_level().filter(|_| self.segments.len() == 1)
    }

    /// Its name, if it is a node template.
    pub fn as_node(&self) -> Option<&str> {
        self.enclosing_node().filter(|_| self.segments.len() == 1)
    }

    /// The name of the node template that it is or lies in, such as the source of a relationship.
    pub fn enclosing_node(&self) -> Option<&str> {
        match self.top_level()? {
            (ItemKind::Node, name) => Some(name),
            _ => None,
        }
    }

    /// What [`relationship`](Self::relationship) takes, if it is a requirement assignment.
    pub fn as_relationship(&self) -> Option<(&str, &str, u32)> {
        match self.segments() {
            [
                Segment::Named(ItemKind::Node, source),
                Segment::Named(ItemKind::Requirement, requirement),
                Segment::Assignment(index),
            ] => Some((source, requirement, *index)),
            _ => None,
        }
    }

    /// The name of its workflow and its own, if it is a step.
    pub fn as_step(&self) -> Option<(&str, &str)> {
        match self.segments() {
            [
                Segment::Named(ItemKind::Workflow, workflow),
                Segment::Named(ItemKind::Step, name),
            ] => Some((workflow, name)),
            _ => None,
        }
    }
}

/// For people, from the inside out: ``property `port` of node template `db` in `db.yaml` ``.
impl fmt::Display for ItemPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((last, outer)) = self.segments.split_last() else {
            return match &self.file {
                Some(file) => write!(f, "`{file}`"),
                None => f.write_str("the entry file"),
            };
        };
        write!(f, "{last}")?;
        outer.iter().rev().try_for_each(|segment| write!(f, " of {segment}"))?;
        self.file.iter().try_for_each(|file| write!(f, " in `{file}`"))
    }
}

fn serialize_segments<S: Serializer>(all: &Segments, serializer: S) -> Result<S::Ok, S::Error> {
    all.as_slice().serialize(serializer)
}

fn deserialize_segments<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Segments, D::Error> {
    Vec::deserialize(deserializer).map(|all: Vec<_>| all.into_iter().collect())
}

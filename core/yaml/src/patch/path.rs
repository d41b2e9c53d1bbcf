//! The way from the root of a document to one value.

use std::fmt;
use std::ops::Deref;

use toscope_base::diagnostic::excerpt;

use crate::tree::Node;

/// Keys and list indices. It is followed through aliases and merge keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(Vec<PathSegment>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PathSegment {
    Key {
        name: String,
        /// If it has to be created, it follows the last of these siblings, or comes first when
        /// there is none of them. `None` puts it last.
        after: Option<Vec<String>>,
    },
    Index(usize),
}

impl Path {
    pub fn key(&self, name: &str) -> Path {
        self.then(PathSegment::Key { name: name.into(), after: None })
    }

    /// With a key that belongs after those of `siblings` that are there, and before all others.
    pub fn key_after(&self, name: &str, siblings: &[&str]) -> Path {
        let after = Some(siblings.iter().map(|&sibling| sibling.into()).collect());
        self.then(PathSegment::Key { name: name.into(), after })
    }

    pub fn index(&self, index: usize) -> Path {
        self.then(PathSegment::Index(index))
    }

    /// Without its last segment.
    pub fn parent(&self) -> Path {
        self[..self.len().saturating_sub(1)].into()
    }

    /// The value that it leads to from `root`.
    pub fn find<'n>(&self, root: &'n Node) -> Option<&'n Node> {
        follow(root, self)
    }

    fn then(&self, segment: PathSegment) -> Path {
        Path(self.0.iter().cloned().chain([segment]).collect())
    }
}

impl PathSegment {
    pub fn name(&self) -> Option<&str> {
        match self {
            PathSegment::Key { name, .. } => Some(name),
            PathSegment::Index(_) => None,
        }
    }

    pub(super) fn child_of<'n>(&self, node: &'n Node) -> Option<&'n Node> {
        match self {
            PathSegment::Key { name, .. } => node.get(name),
            PathSegment::Index(index) => node.items()?.get(*index),
        }
    }
}

pub(super) fn follow<'n>(node: &'n Node, segments: &[PathSegment]) -> Option<&'n Node> {
    segments.iter().try_fold(node, |node, segment| segment.child_of(node))
}

impl From<&[PathSegment]> for Path {
    fn from(segments: &[PathSegment]) -> Self {
        Path(segments.to_vec())
    }
}

impl Deref for Path {
    type Target = [PathSegment];

    fn deref(&self) -> &[PathSegment] {
        &self.0
    }
}

/// For messages: `requirements[0].host`.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(at, segment)| match segment {
            PathSegment::Key { name, .. } if at == 0 => f.write_str(&excerpt(name, 120)),
            PathSegment::Key { name, .. } => write!(f, ".{}", excerpt(name, 120)),
            PathSegment::Index(index) => write!(f, "[{index}]"),
        })
    }
}

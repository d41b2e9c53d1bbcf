//! What a diagram shows, before anything has a place.

use serde::{Deserialize, Serialize};

use crate::selection::Selection;

/// The input of [`layout`](super::layout). Two equal diagrams give the same scene.
///
/// Problems are not part of it, so that a new mistake in a value runs no layout.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagram {
    pub(crate) nodes: Vec<DiagramNode>,
    pub(crate) edges: Vec<DiagramEdge>,
    pub(crate) direction: Direction,
    /// The width of the pane for a height of 100, which unconnected parts are packed to fill.
    pub(crate) aspect: Option<u16>,
}

impl Diagram {
    /// The number of its boxes and arrows, which decides how long a layout takes.
    pub fn size(&self) -> usize {
        self.nodes.len() + self.edges.len()
    }
}

/// Where most arrows point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Direction {
    #[default]
    Down,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DiagramNode {
    pub name: String,
    /// The full name of its type, as far as it is known; may be empty.
    pub type_name: String,
    /// The second line of its box: the short name of its type, and the facts that matter.
    pub subtitle: String,
    pub family: NodeFamily,
    /// The index of the node that it is drawn inside. Hosts form a forest: there is no cycle.
    pub host: Option<usize>,
    /// It is no node template, but stands for the missing target of this open requirement. Its
    /// `name` is then a title such as "any Endpoint", which others may have too.
    pub placeholder_for: Option<Selection>,
    /// How many of it there are, such as `3` or `n`, when that is not one.
    pub multiplicity: Option<String>,
    /// Its mandatory requirements that have no assignment.
    pub wanting: Vec<String>,
    /// Its host was found by matching, not named.
    pub host_matched: bool,
}

/// A relationship that nesting does not show. It may be a loop, parallel to another, or run
/// between a node and one of its hosts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DiagramEdge {
    pub id: Selection,
    pub source: usize,
    pub target: usize,
    /// The name of the requirement.
    pub label: String,
    /// The full name of the relationship type, as far as it is known; may be empty.
    pub type_name: String,
    pub resolution: Resolution,
}

/// How a relationship came by its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Resolution {
    /// The template names it.
    Explicit,
    /// It is the only node that fits.
    Matched,
    /// It has none, and ends at a placeholder.
    Open,
}

/// Chooses a node's icon and colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NodeFamily {
    Compute,
    Storage,
    Network,
    Database,
    Software,
    Application,
    Container,
    LoadBalancer,
    Other,
}

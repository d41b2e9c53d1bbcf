//! What a diagram shows, before anything has a place.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_layout::Direction;
use toscope_model::config::KEY_SEPARATOR;
use toscope_model::family::NodeFamily;

use crate::change::ChangeMark;
use crate::class::Class;
use crate::edge_family::EdgeFamily;
use crate::image::Image;
use crate::options::{Bundling, View};
use crate::switch::TopologyTab;
use crate::terminal::Terminal;

/// Follows a fact or a count that comes from an input override, and not from the text.
pub(crate) const OVERRIDE_MARK: &str = "*";
const MAX_DETAILS: usize = 24;

/// The input of [`Diagram::layout`]. Two equal diagrams give the same scene.
///
/// Problems are not part of it, so that a new mistake in a value draws nothing anew.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagram {
    pub(crate) view: View,
    pub(crate) nodes: Vec<DiagramNode>,
    pub(crate) edges: Vec<DiagramEdge>,
    pub(crate) overlays: Vec<DiagramOverlay>,
    /// The icons of its nodes.
    #[serde(default)]
    pub(crate) images: Vec<Image>,
    /// How many types it does not show, or in the topology view how many arrows for values.
    #[serde(default)]
    pub(crate) left_out: usize,
    pub(crate) direction: Direction,
    /// The width of the pane for a height of 100, which unconnected parts are packed to fill.
    pub(crate) aspect: Option<u16>,
    /// `None` for one that is always laid out in layers.
    pub(crate) bundling: Option<Bundling>,
}

impl Diagram {
    /// The number of its boxes and arrows, which decides how long a layout takes.
    pub fn size(&self) -> usize {
        self.nodes.len() + self.edges.len()
    }
}

/// Says what a picture of `view` has [left out](Diagram::left_out).
pub(crate) fn omission(view: &View, count: usize) -> Option<String> {
    Some(match (view, count) {
        (_, 0) => return None,
        (View::Types, 1) => "1 more type is not shown".into(),
        (View::Types, _) => format!("{count} more types are not shown"),
        (_, 1) => "1 more arrow for values is not shown".into(),
        _ => format!("{count} more arrows for values are not shown"),
    })
}

/// A box: a node template, a type, a step, a wave or a placeholder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DiagramNode {
    /// `None` for a wave and for a placeholder.
    pub id: Option<ItemPath>,
    /// For a type, its full name, of which only the end is shown.
    pub name: String,
    /// From its metadata. It is shown in the place of `name`.
    pub display_name: Option<String>,
    /// The id of its icon among [`Diagram::images`].
    pub image: Option<String>,
    /// For a type, its members.
    pub class: Option<Box<Class>>,
    pub terminal: Option<Terminal>,
    /// The full name of its type, as far as it is known; may be empty.
    pub type_name: String,
    /// The start of the second line of its box, such as the short name of its type.
    pub subtitle: String,
    /// The values that matter, such as `2 CPU`, which follow the subtitle.
    pub facts: Vec<String>,
    /// The width that is kept for facts. It depends on the type alone, so a value moves nothing.
    pub facts_width: u16,
    pub family: NodeFamily,
    /// The index of the node that it is drawn inside. Hosts form a forest: there is no cycle.
    pub host: Option<usize>,
    /// It is no node template, but stands for the missing target of this open requirement. Its
    /// `name` is then a title such as "any Endpoint", which others may have too.
    pub placeholder_for: Option<ItemPath>,
    /// How many of it there are, such as `3` or `n`, when that is not one.
    pub multiplicity: Option<String>,
    /// Its mandatory requirements that have no assignment.
    pub unassigned: Vec<String>,
    /// Its host was found by matching, not named.
    pub host_matched: bool,
    /// Only some variants of the topology have it.
    pub is_conditional: bool,
    /// For a collapsed host, the keys of the nodes inside it.
    pub hidden_nodes: Vec<String>,
    /// The ids of those among them that are of other files.
    pub hidden_ids: Vec<ItemPath>,
    /// The names of the substituted nodes around it, the outermost first.
    pub within: Vec<String>,
    /// The switch among its substitutes.
    pub topologies: Vec<TopologyTab>,
    /// Its substitute is not drawn, since the picture has reached a limit.
    pub is_past_limit: bool,
    /// The file whose topology substitutes it.
    pub substitute: Option<String>,
    /// It is there for context, as the ancestor of a type is.
    pub is_context: bool,
    /// The parent that it belongs to, in the diagram of a fragment.
    pub parent_file: Option<String>,
    pub part: Part,
    /// What a boundary or a terminal shows in the place of its name, such as that of the product.
    pub heading: Option<String>,
    /// In a compared diagram.
    #[serde(default)]
    pub change: Option<Box<ChangeMark>>,
}

/// What a node is in the network view. In the others, all are boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Part {
    #[default]
    Box,
    /// It hosts all but chips and the ports of boxes.
    Boundary,
    /// The node that a substitute has for itself, as a line in the header of its boundary.
    Caption,
    Chip,
    Bus,
    /// On a box, or on its own.
    Port,
    Subport,
    /// A connection point that is on the boundary itself.
    External,
    /// The place on the boundary at which an inner node is reached. It has that node's id, and
    /// the name that the node has outside.
    Exposure,
}

impl Part {
    pub fn is_port(self) -> bool {
        matches!(self, Self::Port | Self::Subport)
    }

    pub fn is_exit(self) -> bool {
        matches!(self, Self::External | Self::Exposure)
    }
}

impl DiagramNode {
    pub fn key(&self) -> Cow<'_, str> {
        key(&self.within, &self.name)
    }

    /// What is shown in the place of its name, if anything is.
    pub fn alias(&self) -> Option<&str> {
        self.heading.as_deref().or(self.display_name.as_deref())
    }
}

/// Tells a node from its namesakes in other substitutes, and in other copies of its own.
pub(crate) fn key<'a>(within: &[String], name: &'a str) -> Cow<'a, str> {
    if within.is_empty() {
        name.into()
    } else {
        format!("{}{KEY_SEPARATOR}{name}", within.join(KEY_SEPARATOR)).into()
    }
}

/// A relationship that nesting does not show. It may be a loop, parallel to another, or run
/// between a node and one of its hosts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DiagramEdge {
    /// Those that it stands for: several when they were merged. In a workflow, the link.
    pub relationships: Vec<ItemPath>,
    /// The end that the layout puts first. See [`DiagramEdge::ends`].
    pub source: usize,
    pub target: usize,
    /// Such as the name of the requirement; may be empty.
    pub label: String,
    /// For its tooltip: what its label only counts.
    #[serde(default)]
    pub details: Vec<String>,
    /// The full name of the relationship type, as far as it is known; may be empty.
    pub type_name: String,
    pub family: EdgeFamily,
    pub resolution: Resolution,
    /// Only some variants of the topology have it.
    pub is_conditional: bool,
    /// Whether its arrow points back at `source`, as that of a type does at its parent above.
    pub is_reversed: bool,
    /// In a compared diagram.
    #[serde(default)]
    pub change: Option<Box<ChangeMark>>,
}

impl DiagramEdge {
    /// An arrow that stands for no relationship.
    pub fn plain(source: usize, target: usize, family: EdgeFamily, label: &str) -> Self {
        Self {
            relationships: Vec::new(),
            source,
            target,
            label: label.into(),
            details: Vec::new(),
            type_name: String::new(),
            family,
            resolution: Resolution::Explicit,
            is_conditional: false,
            is_reversed: false,
            change: None,
        }
    }

    pub fn with_details(self, all: &[impl AsRef<str>]) -> Self {
        let listed = all.iter().take(MAX_DETAILS).map(|it| it.as_ref().to_owned());
        let rest = (all.len() > MAX_DETAILS).then(|| format!("… {} more", all.len() - MAX_DETAILS));
        Self { details: listed.chain(rest).collect(), ..self }
    }

    /// The same arrow, to be laid out against the flow.
    pub fn reversed(self) -> Self {
        Self { source: self.target, target: self.source, is_reversed: !self.is_reversed, ..self }
    }

    /// Where its arrow starts, and where it points.
    pub fn ends(&self) -> (usize, usize) {
        if self.is_reversed { (self.target, self.source) } else { (self.source, self.target) }
    }
}

/// A group or a policy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DiagramOverlay {
    pub id: ItemPath,
    pub name: String,
    pub type_name: String,
    /// How many instances a scaling policy gives its groups, unless that is one.
    pub multiplicity: Option<String>,
    /// Its members or targets as they are written, as far as a line has room.
    pub summary: String,
    /// The indices of the nodes that it names, in ascending order.
    pub members: Vec<usize>,
    /// In a compared diagram.
    #[serde(default)]
    pub change: Option<Box<ChangeMark>>,
    /// Those of the overlays of the groups that it names. They may form a cycle.
    pub groups: Vec<usize>,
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

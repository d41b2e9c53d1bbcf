//! A diagram in which everything has its place: all that a view needs to draw it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_layout::{Point, Rect, route};
use toscope_model::family::NodeFamily;

use crate::edge_family::EdgeFamily;
use crate::figure::Figure;
use crate::model::{Resolution, key};
use crate::options::View;
use crate::switch::TopologyTab;

/// A laid-out diagram. Coordinates are absolute CSS pixels, from the top left corner.
///
/// A view writes the [markup](crate::Element) of every node, edge and overlay, in that order and
/// as siblings, inside an element of class `dg`. `diagram.css` gives them their look. A
/// view shows state by adding classes to their `<g>`; the end of the stylesheet has them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub view: View,
    /// Takes in a margin on all sides, so it is never 0 after a layout.
    pub width: f64,
    pub height: f64,
    /// A host comes before its hosted nodes, which are drawn over it.
    pub nodes: Vec<SceneNode>,
    pub edges: Vec<SceneEdge>,
    /// Every group and policy. They draw nothing until they are [switched on](Scene::arranged).
    pub overlays: Vec<SceneOverlay>,
    /// Its nodes are where they were put, so the laid-out size says nothing of them.
    pub(crate) is_arranged: bool,
}

impl Scene {
    /// The look of a scene in every view. Its colours follow the `color-scheme` that the `dg`
    /// element inherits.
    ///
    /// The file is `core/diagram/src/diagram.css`, since a packaged crate cannot reach outside
    /// its folder. The page links that file.
    pub(crate) const STYLESHEET: &str = include_str!("diagram.css");
    pub(crate) const MARGIN: f64 = 24.0;

    /// All that is drawn, with its margin.
    pub fn bounds(&self) -> Rect {
        let laid_out = Rect { x: 0.0, y: 0.0, width: self.width, height: self.height };
        let nodes = self.nodes.iter().map(|node| node.frame.grown(Self::MARGIN));
        let drawn = nodes.chain(self.edges.iter().map(|edge| edge.bounds));
        let all = drawn.chain((!self.is_arranged).then_some(laid_out));
        all.reduce(Rect::union).unwrap_or(laid_out)
    }
}

/// The box of a node template, a type, a step or a wave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneNode {
    /// `None` for a wave and for a placeholder.
    pub id: Option<ItemPath>,
    pub name: String,
    pub family: NodeFamily,
    pub shape: NodeShape,
    /// The index in [`Scene::nodes`] of the node that it is drawn inside.
    pub host: Option<usize>,
    /// How many hosts it is drawn inside.
    pub depth: u32,
    /// Whether other nodes are drawn inside it.
    pub is_host: bool,
    /// For a collapsed host, the [keys](Self::key) of the nodes that it hides.
    pub hidden_nodes: Vec<String>,
    /// The ids of those among them that are of other files.
    pub hidden_ids: Vec<ItemPath>,
    /// The names of the substituted nodes around it, the outermost first.
    pub within: Vec<String>,
    /// The switch among its substitutes. Empty if it has only one, and that is no flavour.
    pub topologies: Vec<TopologyTab>,
    /// The file whose topology substitutes it.
    pub substitute: Option<String>,
    /// Whether its host was found by matching, not named.
    pub host_matched: bool,
    /// Whether it stands for a number of nodes, which its subtitle gives.
    pub is_multiple: bool,
    /// Whether it is there only for context, as the ancestor of a type is.
    pub is_context: bool,
    /// Whether it belongs to the parent of the fragment that is drawn.
    pub is_of_parent: bool,
    /// Whether only some variants of the topology have it.
    pub is_conditional: bool,
    pub frame: Rect,
    /// The tinted square behind the icon.
    pub tile: Rect,
    pub title: SceneText,
    /// Its text may be empty.
    pub subtitle: SceneText,
    /// The whole name, type and subtitle, a line each: for hover and as the accessible name.
    pub tooltip: String,
    pub marker: Option<UnassignedMarker>,
    /// In the network view.
    pub(crate) figure: Option<Box<Figure>>,
}

/// How a node is drawn. Outside the network view, all are boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NodeShape {
    #[default]
    Box,
    /// A connection point, on the border of its machine or of a boundary.
    Port,
    /// Storage, on its machine.
    Chip,
    /// A virtual link or a network.
    Bus,
    /// A network function or a service, around what it is made of.
    Boundary,
}

impl SceneNode {
    /// Its name, after those of the substituted nodes around it. No two node templates of a scene
    /// have the same, though the copies of one substitute have the same ids.
    pub fn key(&self) -> Cow<'_, str> {
        key(&self.within, &self.name)
    }

    /// The key of the node `name` in the same copy of its topology.
    pub fn key_beside(&self, name: &str) -> String {
        key(&self.within, name).into()
    }

    /// Whether it is a node template with hosted nodes, shown or not.
    pub fn can_collapse(&self) -> bool {
        let can_hide = match self.shape {
            NodeShape::Box => true,
            NodeShape::Boundary => self.substitute.is_some(),
            NodeShape::Port | NodeShape::Chip | NodeShape::Bus => false,
        };
        self.id.is_some() && can_hide && (self.is_host || !self.hidden_nodes.is_empty())
    }

    /// One of two free places by the symbol of a port, away from its label; `side` is 1 or -1.
    pub(crate) fn beside_symbol(&self, side: f64) -> Point {
        let (centre, symbol) = (self.frame.center(), self.tile.center());
        let (x, y) = (symbol.x - centre.x, symbol.y - centre.y);
        symbol.moved(match x.abs() > 1.0 {
            true => Point::new(18.0 * x.signum(), -11.0 * side),
            false => Point::new(16.0 * side, 12.0 * y.signum()),
        })
    }

    /// Gives it another frame. Its header stays in the top left corner.
    pub(crate) fn set_frame(&mut self, frame: Rect) {
        let by = Point::new(frame.x - self.frame.x, frame.y - self.frame.y);
        self.frame = frame;
        self.tile = Rect::new(self.tile.corner().moved(by), self.tile.size());
        let marker = self.marker.iter_mut().map(|marker| &mut marker.at);
        marker.chain([&mut self.title.at, &mut self.subtitle.at]).for_each(|at| *at = at.moved(by));
    }
}

/// Says that a node has mandatory requirements with no assignment. It sits on a border at
/// which no arrow ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnassignedMarker {
    /// Its centre.
    pub at: Point,
    pub tooltip: String,
}

/// An arrow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneEdge {
    /// Those that it stands for: several when they were merged, and none outside a topology.
    pub relationships: Vec<ItemPath>,
    pub source: String,
    /// `None` for an open requirement.
    pub target: Option<String>,
    /// The same two, as indices into [`Scene::nodes`].
    pub ends: (usize, Option<usize>),
    pub family: EdgeFamily,
    pub resolution: Resolution,
    /// Whether it starts at a node of the parent of the fragment that is drawn.
    pub is_of_parent: bool,
    /// Whether only some variants of the topology have it.
    pub is_conditional: bool,
    /// The box at which an open requirement ends. It is part of the edge, and is no node.
    pub placeholder: Option<Box<SceneNode>>,
    /// Its start, its corners and its tip.
    pub points: Vec<Point>,
    /// Path data, with rounded corners, from the source's border to the arrowhead.
    pub path: String,
    /// Path data of the arrowhead, whose tip is on the target's border.
    pub arrow: String,
    /// Holds all that is drawn for it.
    pub bounds: Rect,
    /// The box of the label, which lies on the route. With no label, it has no size.
    pub label_box: Rect,
    /// Centred on its place by the stylesheet.
    pub label: SceneText,
    /// Its ends, its requirement and its type: for hover and as the accessible name.
    pub tooltip: String,
    /// In the network view, where it is a wire and has no arrowhead.
    pub(crate) figure: Option<Box<Figure>>,
}

impl SceneEdge {
    /// How far its halo, arrowhead and badge reach beyond its route and label.
    pub(crate) const REACH: f64 = 14.0;

    /// Sets all that follows from its route and the top left corner of its label.
    pub(crate) fn set_route(&mut self, points: Vec<Point>, label: Point) {
        self.label_box = Rect::new(label, self.label_box.size());
        self.label.at = self.label_box.center().moved(Point::new(0.0, 4.0));
        self.path = route::line(&points);
        self.arrow = self.family.head(&points);
        let parts = points.iter().copied().map(Rect::at);
        let parts = parts.chain(self.placeholder.as_ref().map(|it| it.frame));
        self.bounds = parts.fold(self.label_box, Rect::union).grown(Self::REACH);
        self.points = points;
    }
}

/// A group or a policy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneOverlay {
    pub id: ItemPath,
    pub name: String,
    pub tooltip: String,
    /// Indices into [`Scene::nodes`].
    pub members: Vec<usize>,
    pub(crate) hue: usize,
    pub(crate) label: String,
    pub(crate) label_width: f64,
    /// Empty while it is switched off.
    pub(crate) outlines: Vec<Outline>,
    pub(crate) tags: Vec<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outline {
    pub(crate) frame: Rect,
    /// The side with the tags is left out between these two, where earlier ones lie.
    pub(crate) gap: (f64, f64),
    pub(crate) has_tags_on_top: bool,
}

/// One line of text, shortened to fit and free of control characters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneText {
    pub text: String,
    /// On its baseline.
    pub at: Point,
}

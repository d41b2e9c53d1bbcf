//! A diagram in which everything has its place: all that a view needs to draw it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_layout::{Point, Rect, route};
use toscope_model::family::NodeFamily;

use crate::change::{ChangeMark, ChangeStatus, status};
use crate::class::Class;
use crate::edge_family::EdgeFamily;
use crate::figure::Figure;
use crate::image::Image;
use crate::model::{Resolution, key, omission};
use crate::options::View;
use crate::switch::TopologyTab;
use crate::terminal::Terminal;
use crate::text::Font;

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
    /// The icons of its nodes, which a view writes once, as [`Scene::image_definitions`].
    #[serde(default)]
    pub images: Vec<Image>,
    /// How many types it does not show, or in the topology view how many arrows for values.
    #[serde(default)]
    pub left_out: usize,
    /// Its nodes are where they were put, so the laid-out size says nothing of them.
    pub(crate) is_arranged: bool,
    /// Whether its nodes stand in a grid, with their edges in bundles.
    pub is_bundled: bool,
    /// The members of the selected overlay, or the other ends of the edges that are traced.
    pub lit: Vec<usize>,
    pub(crate) overlay_caption: Option<SceneText>,
}

impl Scene {
    /// The look of a scene in every view. Its colours follow the `color-scheme` that the `dg`
    /// element inherits.
    ///
    /// The file is `core/diagram/src/diagram.css`, since a packaged crate cannot reach outside
    /// its folder. The page links that file.
    pub(crate) const STYLESHEET: &str = include_str!("diagram.css");
    pub(crate) const MARGIN: f64 = 24.0;

    /// Such as `96 more types are not shown`.
    pub fn omission(&self) -> Option<String> {
        omission(&self.view, self.left_out)
    }

    /// All that is drawn, with its margin.
    pub fn bounds(&self) -> Rect {
        let laid_out = Rect { x: 0.0, y: 0.0, width: self.width, height: self.height };
        let nodes = self.nodes.iter().map(|node| node.frame.grown(Self::MARGIN));
        let rows =
            self.overlays.iter().filter_map(|it| Some(it.row.as_ref()?.frame.grown(Self::MARGIN)));
        let drawn = nodes.chain(self.edges.iter().map(|edge| edge.bounds)).chain(rows);
        let all = drawn.chain((!self.is_arranged).then_some(laid_out));
        all.reduce(Rect::union).unwrap_or(laid_out)
    }
}

/// The box of a node template, a type, a step or a wave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneNode {
    /// `None` for a wave, for a placeholder, and for what only the old side of a comparison has.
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
    /// In a compared diagram.
    #[serde(default)]
    pub change: Option<Box<ChangeMark>>,
    /// Names the targets of its edges, in a bundled picture.
    pub(crate) targets: Option<SceneText>,
    pub(crate) distance: Distance,
    /// The id of its icon among [`Scene::images`].
    pub(crate) image: Option<String>,
    pub(crate) class: Option<Box<Class>>,
    pub(crate) terminal: Option<Terminal>,
    /// In the network view.
    pub(crate) figure: Option<Box<Figure>>,
}

/// From how far a node of a bundled picture is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Distance {
    #[default]
    Near,
    /// It shows only its name, and hides `folded` nodes.
    Far { magnification: Magnification, folded: usize },
    /// Inside a folded host.
    Hidden,
}

/// How much larger text must be to be read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Magnification(pub(crate) f64);

/// How an edge of a bundled picture is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Bundled {
    Plain,
    /// While others are traced.
    Faded,
    /// These two are of the selection.
    Outgoing,
    Incoming,
    /// Inside a folded host, or beside another edge between the same ones.
    Hidden,
}

impl Bundled {
    pub fn is_traced(self) -> bool {
        matches!(self, Self::Outgoing | Self::Incoming)
    }
}

/// How a node is drawn. All but boxes and terminals are of the network view.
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
    /// An input, an output, or a member that the substitution mappings expose.
    Terminal,
}

impl SceneNode {
    /// Its name, after those of the substituted nodes around it. No two node templates of a scene
    /// have the same, though the copies of one substitute have the same ids.
    pub fn key(&self) -> Cow<'_, str> {
        let key = key(&self.within, &self.name);
        match status(&self.change) {
            Some(ChangeStatus::Trace) => format!("{key} (before)").into(),
            _ => key,
        }
    }

    /// Whether it is inside a host that the zoom has folded, and is not to be drawn.
    pub fn is_hidden(&self) -> bool {
        self.distance == Distance::Hidden
    }

    /// Whether the nodes inside it can be seen.
    pub fn is_open(&self) -> bool {
        self.is_host && !matches!(self.distance, Distance::Far { folded: 1.., .. })
    }

    /// Whether it is drawn for a zoom at which only its name can be read.
    pub fn is_far(&self) -> bool {
        self.distance != Distance::Near
    }

    /// Its icon and its text.
    pub fn header_area(&self) -> Rect {
        let lines = [(Font::TITLE, &self.title), (Font::SUBTITLE, &self.subtitle)].into_iter();
        let lines = lines.chain(self.targets.iter().map(|it| (Font::SUBTITLE, it)));
        let ends =
            lines.map(|(font, line)| line.at.moved(Point::new(font.fit(&line.text).width, 0.0)));
        ends.map(Rect::at).fold(self.tile, Rect::union)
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
            NodeShape::Port | NodeShape::Chip | NodeShape::Bus | NodeShape::Terminal => false,
        };
        let is_template = self.id.is_some() || status(&self.change) == Some(ChangeStatus::Removed);
        is_template && can_hide && (self.is_host || !self.hidden_nodes.is_empty())
    }

    /// Whether it is a type that has more to show, or has been chosen to show all.
    pub fn can_be_chosen(&self) -> bool {
        self.class.as_ref().is_some_and(|it| it.button.is_some())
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
        let marker = marker.chain(self.targets.iter_mut().map(|line| &mut line.at));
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
    /// Those that it stands for: several when they were merged. In a workflow, the link.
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
    /// In a compared diagram.
    #[serde(default)]
    pub change: Option<Box<ChangeMark>>,
    pub(crate) bundled: Option<Bundled>,
    /// In the network view, where it is a wire and has no arrowhead.
    pub(crate) figure: Option<Box<Figure>>,
}

impl SceneEdge {
    /// How far its halo, arrowhead and badge reach beyond its route and label.
    pub(crate) const REACH: f64 = 14.0;

    /// Whether a folded host or another edge stands for it, and it is not to be drawn.
    pub fn is_hidden(&self) -> bool {
        self.bundled == Some(Bundled::Hidden)
    }

    /// Whether it is taken out of its bundle, as one of the selection's.
    pub fn is_traced(&self) -> bool {
        self.bundled.is_some_and(Bundled::is_traced)
    }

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
    /// In a compared diagram.
    #[serde(default)]
    pub change: Option<Box<ChangeMark>>,
    /// The nodes and the groups that it names. [`Scene::members_of`] follows the latter.
    pub(crate) members: Vec<usize>,
    pub(crate) groups: Vec<usize>,
    pub(crate) hue: usize,
    pub(crate) label: String,
    /// Its type, and what it names.
    pub(crate) detail: String,
    /// These three are empty while it is switched off.
    pub(crate) outlines: Vec<Rect>,
    pub(crate) tags: Vec<Tag>,
    pub(crate) row: Option<OverlayRow>,
}

/// Marks a node as one that an overlay names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tag {
    pub frame: Rect,
    pub face: TagFace,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum TagFace {
    Name(String),
    /// That of its row in the list.
    Number(usize),
    Icon,
    /// It stands for this overlay and those after it, which the tooltip names.
    Count(usize, String),
}

/// An overlay in the list under the picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OverlayRow {
    pub frame: Rect,
    pub number: usize,
    pub name: SceneText,
    pub detail: SceneText,
}

/// One line of text, shortened to fit and free of control characters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneText {
    pub text: String,
    /// On its baseline.
    pub at: Point,
}

//! A diagram in which everything has its place: all that a view needs to draw it.

use serde::{Deserialize, Serialize};

use super::geometry::{Point, Rect};
use super::model::{NodeFamily, Resolution};
use crate::selection::Selection;

/// A laid-out diagram. Coordinates are absolute CSS pixels, from the top left corner.
///
/// A view writes every node and then every edge, in the order given and as siblings, inside an
/// element of class `dg`. [`Scene::STYLESHEET`] gives them their look, so the markup holds no
/// colour or font. The markup of each is shown at [`SceneNode`], [`SceneEdge`] and
/// [`Badge`](super::Badge).
///
/// A view shows state by adding classes to the `<g>` of a node or an edge: `is-selected`,
/// `is-dependent` on a node that depends on the selected one, and
/// [`Badge::class`](super::Badge::class) when it has a badge. Keyboard focus is shown for
/// `:focus-visible`, or for the class `is-focused`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scene {
    /// Takes in a margin on all sides, so it is never 0 after a layout.
    pub width: f64,
    pub height: f64,
    /// The node templates. A host comes before its guests, which are drawn over it.
    pub nodes: Vec<SceneNode>,
    pub edges: Vec<SceneEdge>,
}

impl Scene {
    /// The look of a scene in every view. Its colours follow the `color-scheme` that the `dg`
    /// element inherits.
    ///
    /// The file is `core/src/diagram/diagram.css`, since a packaged crate cannot reach outside
    /// its folder. A page may link that file instead of using this constant.
    pub const STYLESHEET: &str = include_str!("diagram.css");
}

/// A node template's box.
///
/// ```text
/// <g data-node={name} class={class()}>
///   <title>{tooltip}</title>
///   <rect class="dg-box" {frame} rx={RADIUS}/>
///   <path class="dg-stack" d={stack()}/>                     if it has one
///   <rect class="dg-halo" {halo()} rx={HALO_RADIUS}/>        only where it can be selected
///   <rect class="dg-tile" {tile} rx={TILE_RADIUS}/>
///   <path class="dg-icon" transform="translate({tile.x} {tile.y})" d={family.icon()}/>
///   <text class="dg-title" x={title.at.x} y={title.at.y}>{title.text}</text>
///   <text class="dg-subtitle" x={subtitle.at.x} y={subtitle.at.y}>{subtitle.text}</text>
///   the mark, if it has one
///   the badge, if it has one
/// </g>
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SceneNode {
    pub name: String,
    pub family: NodeFamily,
    /// The index in [`Scene::nodes`] of the node that it is drawn inside.
    pub host: Option<usize>,
    /// How many hosts it is drawn inside.
    pub depth: u32,
    /// Whether other nodes are drawn inside it.
    pub is_host: bool,
    /// Whether its host was found by matching, not named.
    pub host_matched: bool,
    /// Whether it stands for a number of nodes, which its subtitle gives.
    pub is_multiple: bool,
    pub frame: Rect,
    /// The tinted square behind the icon.
    pub tile: Rect,
    pub title: SceneText,
    /// Its text may be empty.
    pub subtitle: SceneText,
    /// The whole name, type and subtitle, a line each: for hover and as the accessible name.
    pub tooltip: String,
    /// The centre of its badge.
    pub badge: Point,
    pub mark: Option<SceneMark>,
}

impl SceneNode {
    pub const RADIUS: f64 = 10.0;
    pub const HALO_RADIUS: f64 = 13.0;
    pub const TILE_RADIUS: f64 = 8.0;

    /// The classes of its `<g>`, such as `dg-node dg-compute dg-host`.
    pub fn class(&self) -> String {
        // Hosts within hosts alternate between two fills.
        let role = match (self.is_host, self.depth % 2) {
            (false, _) => "",
            (true, 0) => " dg-host",
            (true, _) => " dg-host dg-inner",
        };
        let matched = if self.host_matched { " dg-host-matched" } else { "" };
        format!("dg-node {}{role}{matched}", self.family.class())
    }

    /// The classes of its `<g>` when it is an edge's placeholder.
    pub fn placeholder_class(&self) -> String {
        format!("dg-placeholder {}", self.family.class())
    }

    /// For a multiple node, path data of a second box that shows from under its own.
    pub fn stack(&self) -> Option<String> {
        const SHIFT: f64 = 4.0;
        let (frame, r) = (self.frame, Self::RADIUS);
        let (left, top) = (frame.x + SHIFT + r, frame.y + SHIFT + r);
        let (turn, bottom) = (frame.right() + SHIFT - r, frame.bottom() + SHIFT);
        self.is_multiple.then(|| format!("M{left} {bottom}H{turn}a{r} {r} 0 0 0 {r} -{r}V{top}"))
    }

    /// The ring that shows selection and focus.
    pub fn halo(&self) -> Rect {
        self.frame.grown(Self::HALO_RADIUS - Self::RADIUS)
    }
}

/// Says that a node has mandatory requirements with no assignment. It sits on the left border,
/// where no arrow ends.
///
/// ```text
/// <g class="dg-mark" transform="translate({at.x} {at.y})">
///   <title>{tooltip}</title>
///   <path d={SHAPE}/>
///   <text y={BASELINE}>{TEXT}</text>
/// </g>
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SceneMark {
    /// Its centre.
    pub at: Point,
    pub tooltip: String,
}

impl SceneMark {
    pub const SHAPE: &str = "M-7 0a7 7 0 0 1 14 0a7 7 0 0 1-14 0z";
    pub const TEXT: &str = "?";
    pub const BASELINE: f64 = 3.5;
}

/// A relationship's arrow.
///
/// ```text
/// <g data-edge="" data-source={source} data-target={target} class={class()}>
///   <title>{tooltip}</title>
///   <path class="dg-route" d={path}/>
///   <path class="dg-halo" d={path}/>                         only where it can be selected
///   <path class="dg-arrow" d={arrow}/>
///   <rect class="dg-pill" {pill} rx={PILL_RADIUS}/>
///   <text class="dg-label" x={label.at.x} y={label.at.y}>{label.text}</text>
///   <g data-placeholder={name} class={placeholder_class()}>  if it is open
///     the title, box, tile, icon and texts of a node
///   </g>
///   the badge, if it has one
/// </g>
/// ```
///
/// The halo is also the wide target for the pointer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SceneEdge {
    pub id: Selection,
    pub source: String,
    /// `None` for an open requirement.
    pub target: Option<String>,
    pub resolution: Resolution,
    /// The box at which an open requirement ends. It is part of the edge, and is no node.
    pub placeholder: Option<Box<SceneNode>>,
    /// Path data, with rounded corners, from the source's border to the arrowhead.
    pub path: String,
    /// Path data of the arrowhead, whose tip is on the target's border.
    pub arrow: String,
    /// Holds all that is drawn for it.
    pub bounds: Rect,
    /// The box of the label, which lies on the route.
    pub pill: Rect,
    /// Centred on its place by the stylesheet.
    pub label: SceneText,
    /// Its ends, its requirement and its type: for hover and as the accessible name.
    pub tooltip: String,
    /// The centre of its badge.
    pub badge: Point,
}

impl SceneEdge {
    pub const PILL_RADIUS: f64 = 10.0;

    /// The classes of its `<g>`.
    pub fn class(&self) -> &'static str {
        match self.resolution {
            Resolution::Explicit => "dg-edge",
            Resolution::Matched => "dg-edge dg-matched",
            Resolution::Open => "dg-edge dg-open",
        }
    }
}

/// One line of text, shortened to fit and free of control characters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SceneText {
    pub text: String,
    /// On its baseline.
    pub at: Point,
}

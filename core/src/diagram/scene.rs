//! A diagram in which everything has its place: all that a view needs to draw it.

use serde::{Deserialize, Serialize};

use super::geometry::{Point, Rect};
use super::model::NodeFamily;
use crate::selection::Selection;

/// A laid-out diagram. Coordinates are absolute CSS pixels, from the top left corner.
///
/// A view writes every node and then every edge, in the order given and as siblings, inside an
/// element of class `dg`. [`Scene::STYLESHEET`] gives them their look, so the markup holds no
/// colour or font. The markup of each is shown at [`SceneNode`], [`SceneEdge`] and
/// [`Badge`](super::Badge).
///
/// A view shows state by adding classes to the `<g>` of a node or an edge: `is-selected`, and
/// [`Badge::class`](super::Badge::class) when it has a badge. Keyboard focus is shown for
/// `:focus-visible`, or for the class `is-focused`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scene {
    /// Takes in a margin on all sides, so it is never 0 after a layout.
    pub width: f64,
    pub height: f64,
    /// A host comes before its guests, which are drawn over it.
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
///   <rect class="dg-halo" {halo()} rx={HALO_RADIUS}/>        only where it can be selected
///   <rect class="dg-tile" {tile} rx={TILE_RADIUS}/>
///   <path class="dg-icon" transform="translate({tile.x} {tile.y})" d={family.icon()}/>
///   <text class="dg-title" x={title.at.x} y={title.at.y}>{title.text}</text>
///   <text class="dg-subtitle" x={subtitle.at.x} y={subtitle.at.y}>{subtitle.text}</text>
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
        format!("dg-node {}{role}", self.family.class())
    }

    /// The ring that shows selection and focus.
    pub fn halo(&self) -> Rect {
        self.frame.grown(Self::HALO_RADIUS - Self::RADIUS)
    }
}

/// A relationship's arrow.
///
/// ```text
/// <g data-edge="" data-source={source} data-target={target} class="dg-edge">
///   <title>{tooltip}</title>
///   <path class="dg-route" d={path}/>
///   <path class="dg-halo" d={path}/>                         only where it can be selected
///   <path class="dg-arrow" d={arrow}/>
///   <rect class="dg-pill" {pill} rx={PILL_RADIUS}/>
///   <text class="dg-label" x={label.at.x} y={label.at.y}>{label.text}</text>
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
    pub target: String,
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
}

/// One line of text, shortened to fit and free of control characters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SceneText {
    pub text: String,
    /// On its baseline.
    pub at: Point,
}

//! The picture: a model of what a view shows, its layout as a scene, and their exports.

mod arrange;
mod badge;
mod card;
mod draw;
mod export;
mod family;
mod geometry;
mod icon;
mod layout;
mod legend;
mod line;
mod markup;
mod model;
mod overlay;
mod route;
mod scene;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use arrange::{Arrangement, NodePlace};
pub use badge::{Badge, Badges};
pub use draw::Layouts;
pub use export::{SvgOptions, Theme};
pub(crate) use family::family;
pub use geometry::{Point, Rect};
pub use icon::NodeFamily;
pub use layout::LayoutError;
pub use legend::Legend;
pub use line::EdgeFamily;
pub use markup::{Element, Finish};
pub use model::{Diagram, Direction, Resolution};
pub(crate) use model::{DiagramEdge, DiagramNode};
pub use overlay::SceneOverlay;
pub use scene::{Scene, SceneEdge, SceneMark, SceneNode, SceneText};
pub use view::{Collapse, Findings, Found, RelationshipCount, View, ViewOptions, Views};

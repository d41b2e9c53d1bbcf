//! The picture: a model of what to draw, its layout as a scene, and the scene as SVG.

mod badge;
mod build;
mod card;
mod draw;
mod family;
mod geometry;
mod icon;
mod layout;
mod layouts;
mod model;
mod route;
mod scene;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod theme;

pub use badge::{Badge, Badges};
pub(crate) use family::family;
pub use geometry::{Point, Rect};
pub use layout::LayoutError;
pub use layouts::Layouts;
pub use model::{Diagram, Direction, NodeFamily, Resolution};
pub(crate) use model::{DiagramEdge, DiagramNode};
pub use scene::{Scene, SceneEdge, SceneMark, SceneNode, SceneText};
pub use theme::Theme;

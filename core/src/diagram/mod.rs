//! The picture: a model of what to draw, its layout as a scene, and the scene as SVG.

mod badge;
mod geometry;
mod icon;
mod model;
mod scene;

pub use badge::{Badge, Badges};
pub use geometry::{Point, Rect};
pub use model::{Diagram, NodeFamily};
pub(crate) use model::{DiagramEdge, DiagramNode};
pub use scene::{Scene, SceneEdge, SceneNode, SceneText};

//! The picture: a model of what to draw, its layout as a scene, and the scene as SVG.

mod model;

pub use model::{Diagram, NodeFamily};
pub(crate) use model::{DiagramEdge, DiagramNode};

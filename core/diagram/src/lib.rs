//! The picture: a model of what a view shows, its layout as a scene, and their exports.

mod arrange;
mod badge;
mod card;
mod draw;
mod edge_family;
mod export;
pub mod icon;
mod legend;
mod line;
mod markup;
mod model;
mod options;
mod overlay;
mod scene;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use arrange::{Arrangement, NodePlace};
pub use badge::{Badge, Badges};
pub use draw::Layouts;
pub use export::{SvgOptions, Theme};
pub use legend::Legend;
pub use line::EdgeFamily;
pub use markup::{Element, Finish};
pub use model::{Diagram, Resolution};
pub use options::{Collapse, View, ViewOptions};
pub use scene::{Scene, SceneEdge, SceneMark, SceneNode, SceneOverlay, SceneText};
pub use view::{Findings, Found, RelationshipCount, Views, diagram, diagram_with, find, views};

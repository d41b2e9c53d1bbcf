//! Draws an analysis: a view of it is a [`Diagram`], which is laid out into a [`Scene`], and
//! exported as SVG, Mermaid or DOT. It knows no browser, no font and no edit.
//!
//! Equal diagrams give equal scenes. Problems and values take no room, so a change of them runs no
//! layout.

mod arrange;
mod badge;
mod edge_family;
mod export;
mod figure;
pub mod icon;
mod layout;
mod legend;
mod markup;
mod measure;
mod model;
mod network;
mod options;
mod overlay;
mod scene;
mod switch;
#[cfg(test)]
mod tests;
mod text;
mod unplaced;
mod view;

pub use arrange::{Arrangement, NodePlace};
pub use badge::{Badge, Badges};
pub use edge_family::EdgeFamily;
pub use export::{SvgOptions, Theme};
pub use layout::LayoutCache;
pub use legend::Legend;
pub use markup::{Element, RenderMode};
pub use model::{Diagram, KEY_SEPARATOR, Resolution};
pub use options::{Collapse, View, ViewOptions};
pub use scene::{
    NodeShape, Scene, SceneEdge, SceneNode, SceneOverlay, SceneText, UnassignedMarker,
};
pub use switch::{Choice, TopologyTab};
pub use view::{
    RelationshipCount, SearchMatch, SearchResults, Views, choices_for, diagram, diagram_with, find,
    views,
};

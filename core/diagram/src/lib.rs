//! Draws an analysis: a view of it is a [`Diagram`], which is laid out into a [`Scene`], and
//! exported as SVG, Mermaid or DOT. It knows no browser, no font and no edit.
//!
//! Equal diagrams give equal scenes. Problems and values take no room, so a change of them runs no
//! layout.

mod arrange;
mod badge;
mod bundled;
mod cards;
mod change;
mod class;
mod compare;
mod edge_family;
mod export;
mod figure;
pub mod icon;
mod image;
mod layout;
mod legend;
mod markup;
mod measure;
mod model;
mod network;
mod options;
mod overlay;
mod repeated_labels;
mod scene;
mod settings;
mod switch;
mod terminal;
#[cfg(test)]
mod tests;
mod text;
mod unplaced;
mod view;

pub use arrange::{Arrangement, NodePlace, Position};
pub use badge::{Badge, Badges};
pub use change::{ChangeMark, ChangeStatus};
pub use compare::{Difference, compared};
pub use edge_family::EdgeFamily;
pub use export::{AspectRatio, SvgOptions, Theme};
pub use image::Image;
pub use layout::LayoutCache;
pub use legend::Legend;
pub use markup::{Element, RenderMode};
pub use model::{Diagram, Resolution};
pub use options::{Bundling, Collapse, TypeSet, View, ViewOptions};
pub use scene::{
    Magnification, NodeShape, Scene, SceneEdge, SceneNode, SceneOverlay, SceneText,
    UnassignedMarker,
};
pub use settings::{ViewSettings, unknown_view};
pub use switch::{Choice, TopologyTab};
pub use toscope_model::config::{KEY_SEPARATOR, Layer};
pub use view::{
    RelationshipCount, SearchMatch, SearchResults, Views, check_node, check_options, choices_for,
    choices_to_show, diagram, diagram_with, find, icon_files, views,
};

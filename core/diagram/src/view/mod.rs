//! The views of a template. Each gives a diagram, in which nothing has a place yet.

mod appearance;
mod build;
mod check;
mod choices;
mod facts;
mod filter;
mod find;
mod network;
mod order;
mod policies;
mod relationship_family;
mod routes;
pub(crate) mod substitutes;
mod terminals;
mod topology;
mod types;
mod workflow;

pub use appearance::icon_files;
pub use build::{diagram, diagram_with};
pub(crate) use build::{view_for, whole};
pub use check::{check_node, check_options, choices_to_show};
pub use choices::{RelationshipCount, Views, views};
pub use find::{SearchMatch, SearchResults, find};
pub use routes::choices_for;

//! The views of a template. Each gives a diagram, in which nothing has a place yet.

mod build;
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
mod topology;
mod types;
mod workflow;

pub use build::{diagram, diagram_with};
pub use choices::{RelationshipCount, Views, views};
pub use find::{SearchMatch, SearchResults, find};
pub use routes::choices_for;

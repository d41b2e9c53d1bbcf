//! Joins the nodes of a Cloudify blueprint, whose relationships have a type and no name.

mod relationship_types;
mod relationships;

pub(super) use relationship_types::RelationshipType;
pub(super) use relationships::{Source, connect, disconnect, hosted_on, move_to, retarget};

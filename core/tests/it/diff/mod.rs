//! Comparing two versions by their meaning.

mod breaking;
mod corpus;
mod dialects;
mod edits;
mod errors;
mod form;
mod implied;
mod projects;
mod renames;
mod sides;
mod tree;

//! Parses YAML into a tree with spans, recovers from syntax errors, and edits the text by minimal
//! patches. It knows no TOSCA: a caller's [`Vocabulary`] ranks the guesses at an error.
//!
//! The meaning of a [`Node`] is seen through aliases and merge keys, and its spelling is not. Depth
//! is capped, so a walk may recurse.

mod comments;
mod document;
mod fast_path;
mod load;
mod name;
pub mod patch;
pub mod rearrange;
mod recovery;
mod scalar;
mod suggest;
mod synthetic;
mod tree;

pub use comments::is_comment_at;
pub use document::{Document, parse, parse_with};
pub use name::Name;
pub use recovery::{Typo, Vocabulary, typos_near};
pub use scalar::{ScalarStyle, ScalarType, float_value, integer_value, plain_type};
pub use suggest::Suggest;
pub use tree::{Entry, Node};

#[cfg(test)]
mod tests;

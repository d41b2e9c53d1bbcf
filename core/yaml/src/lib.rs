//! YAML text to a tree that remembers where everything stood. Knows no TOSCA.

mod document;
mod load;
mod made;
mod name;
pub mod patch;
mod quick;
pub mod rearrange;
mod scalar;
mod suggest;
mod syntax;
mod tree;

pub use document::{Document, parse, parse_with};
pub use name::Name;
pub use scalar::{ScalarType, Style, float_value, integer_value, plain_type};
pub use suggest::Suggest;
pub use syntax::{Slip, Vocabulary, slips_near};
pub use tree::{Entry, Node};

#[cfg(test)]
mod tests;

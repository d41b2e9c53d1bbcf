//! How a caller helps to rank the guesses at a syntax error.

use toscope_base::source::{SourceFile, Span};

use crate::tree::Node;

/// What a caller knows of the language that a file is meant in. Of the ways to repair a syntax
/// error, it tells the likely ones from those that merely give YAML.
pub trait Vocabulary {
    /// Where something is wrong in `root`, the tree of an excerpt of the file whose line
    /// `changed` has been repaired.
    fn problems(&self, file: &SourceFile, root: &Node, changed: usize) -> Vec<Span>;
    /// Whether `key: value` is likelier an entry of a map than a piece of text.
    fn is_keyword(&self, key: &str, value: &str) -> bool;
}

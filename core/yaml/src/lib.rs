//! YAML text to a tree that remembers where everything stood. Knows no TOSCA.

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

pub use name::Name;
pub use scalar::{ScalarType, Style, float_value, integer_value, plain_type};
pub use suggest::Suggest;
pub use syntax::{Slip, slips_near};
pub use tree::{Entry, Node};

use toscope_base::diagnostic::Diagnostic;
use toscope_base::source::{SourceFile, Span};

/// What a file's text says.
pub struct Document {
    /// `None` when the text holds nothing but blanks and comments.
    pub root: Option<Node>,
    pub diagnostics: Vec<Diagnostic>,
    /// False after a syntax error or past a limit. `root` is then only a best guess, and
    /// `diagnostics` holds the cause alone.
    pub readable: bool,
}

/// What a caller knows of the language that a file is meant in. Of the ways to mend a syntax
/// error, it tells the likely ones from those that merely give YAML.
pub trait Vocabulary {
    /// Where something is wrong in `root`, the tree of an excerpt of the file whose line
    /// `changed` has been mended.
    fn faults(&self, file: &SourceFile, root: &Node, changed: usize) -> Vec<Span>;
    /// Whether `key: value` is likelier an entry of a map than a piece of text.
    fn is_keyword(&self, key: &str, value: &str) -> bool;
}

/// Reads the first document of `file`.
pub fn parse(file: &SourceFile) -> Document {
    parse_with(file, None)
}

pub fn parse_with(file: &SourceFile, vocabulary: Option<&dyn Vocabulary>) -> Document {
    let loaded = match quick::read(file) {
        None => load::load(file, file.text(), &|range| range),
        root => load::Loaded { root, diagnostics: Vec::new(), failure: None },
    };
    match syntax::diagnose(file, &loaded, vocabulary) {
        None => Document { root: loaded.root, diagnostics: loaded.diagnostics, readable: true },
        Some((cause, root)) => Document { root, diagnostics: vec![cause], readable: false },
    }
}

#[cfg(test)]
mod tests;

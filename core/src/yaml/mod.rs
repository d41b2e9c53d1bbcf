//! YAML text to a tree that remembers where everything stood. Knows no TOSCA.

mod load;
mod made;
mod name;
pub(crate) mod patch;
mod quick;
mod scalar;
mod syntax;
mod tree;

pub(crate) use name::Name;
pub(crate) use scalar::{ScalarType, Style, float_value, integer_value, plain_type};
pub(crate) use tree::{Entry, Node};

use crate::diagnostic::Diagnostic;
use crate::source::SourceFile;

/// What a file's text says.
pub(crate) struct Document {
    /// `None` when the text holds nothing but blanks and comments.
    pub root: Option<Node>,
    pub diagnostics: Vec<Diagnostic>,
    /// False after a syntax error or past a limit. `root` is then only a best guess, and
    /// `diagnostics` holds the cause alone.
    pub readable: bool,
}

/// Reads the first document of `file`.
pub(crate) fn parse(file: &SourceFile) -> Document {
    let loaded = match quick::read(file) {
        None => load::load(file, file.text(), &|range| range),
        root => load::Loaded { root, diagnostics: Vec::new(), failure: None },
    };
    match syntax::diagnose(file, &loaded) {
        None => Document { root: loaded.root, diagnostics: loaded.diagnostics, readable: true },
        Some((cause, root)) => Document { root, diagnostics: vec![cause], readable: false },
    }
}

#[cfg(test)]
mod tests;

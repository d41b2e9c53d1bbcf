//! Reads a file: by the fast path, or else by the parser, with recovery from its errors.

use toscope_base::diagnostic::Diagnostic;
use toscope_base::source::SourceFile;

use crate::recovery::{self, Vocabulary};
use crate::tree::Node;
use crate::{fast_path, load};

/// What a file's text says.
pub struct Document {
    /// `None` when the text holds nothing but blanks and comments.
    pub root: Option<Node>,
    pub diagnostics: Vec<Diagnostic>,
    /// False after a syntax error or past a limit. `root` is then only a best guess, and
    /// `diagnostics` holds the cause alone.
    pub readable: bool,
}

/// Reads the first document of `file`.
pub fn parse(file: &SourceFile) -> Document {
    parse_with(file, None)
}

pub fn parse_with(file: &SourceFile, vocabulary: Option<&dyn Vocabulary>) -> Document {
    let loaded = match fast_path::read(file) {
        None => load::load(file, file.text(), &|range| range),
        root => load::Loaded { root, diagnostics: Vec::new(), failure: None },
    };
    match recovery::diagnose(file, &loaded, vocabulary) {
        None => Document { root: loaded.root, diagnostics: loaded.diagnostics, readable: true },
        Some((cause, root)) => Document { root, diagnostics: vec![cause], readable: false },
    }
}

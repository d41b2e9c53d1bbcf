//! What a guess at a syntax error gives.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::{Patch, SourceFile, Span};

/// A cause, and how to get past it.
pub(super) struct Diagnosis {
    pub diagnostic: Diagnostic,
    /// Lets reading go on. Unlike a fix, it may lose text or guess at the meaning.
    pub repair: Vec<Patch>,
}

impl Diagnosis {
    /// A cause whose patches the user is offered as well.
    pub fn fixed(diagnostic: Diagnostic, label: impl Into<String>, repair: Vec<Patch>) -> Self {
        Self { diagnostic: diagnostic.fix_with(label, repair.clone()), repair }
    }

    /// A cause that leaves nothing worth reading.
    pub fn unreadable(file: &SourceFile, diagnostic: Diagnostic) -> Self {
        Self { diagnostic, repair: vec![replace(file.span(0..file.text().len()), "")] }
    }

    pub fn without_fix(mut self) -> Self {
        self.diagnostic.fixes.clear();
        self
    }
}

pub(super) fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Rule::YamlSyntax, span, message)
}

pub(super) fn replace(span: Span, text: impl Into<String>) -> Patch {
    Patch { span, text: text.into() }
}

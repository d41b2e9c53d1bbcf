//! Values for a topology's inputs, which come from outside the template.

use toscope_base::diagnostic::Diagnostic;
use toscope_base::source::{FileId, Span};
use toscope_yaml::Node;

/// The inputs file and the overrides of a workspace.
#[derive(Clone, Default)]
pub(super) struct Inputs {
    pub file: Option<String>,
    /// Each value is the text of a file of its own, so that a problem can point into it.
    pub overrides: Vec<InputOverride>,
}

#[derive(Clone)]
pub(super) struct InputOverride {
    pub name: String,
    pub file: FileId,
    /// `None` once it is forgotten; its file is kept for the next value.
    pub is_text: Option<bool>,
}

/// A value for one input.
pub struct InputValue {
    pub name: String,
    /// Of its name in an inputs file, and otherwise of its value.
    pub place: Span,
    /// What it is for an input that holds a string.
    pub as_text: Node,
    /// What it is for any other, or why it cannot be that.
    pub as_yaml: Result<Node, Box<Diagnostic>>,
}

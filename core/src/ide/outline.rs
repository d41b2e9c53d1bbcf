//! Where each node and relationship stands in the text.

use serde::{Deserialize, Serialize};

use crate::selection::Selection;
use crate::source::Span;

/// The text of one node template or requirement assignment, from its name to its last value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OutlineItem {
    pub selection: Selection,
    pub span: Span,
}

//! Why a graph has no layout.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why a diagram has no layout. That of an analysis always has one; a diagram that was
/// deserialized from elsewhere may contradict itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LayoutError {
    MissingNode,
    HostingCycle,
}

impl fmt::Display for LayoutError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::MissingNode => "the diagram refers to a node that it does not have",
            Self::HostingCycle => "the diagram has a node that is inside itself",
        })
    }
}

impl std::error::Error for LayoutError {}

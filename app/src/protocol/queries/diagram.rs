//! What the diagram asks.

use serde::{Deserialize, Serialize};
use toscope_diagram::{Scene, View, ViewOptions, ViewSettings, Views};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DrawDiagram {
    /// The fingerprint of the diagram that the page has, or is having laid out.
    pub known: Option<u64>,
    pub options: ViewOptions,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct DrawResult {
    pub fingerprint: u64,
    pub layout: LayoutStatus,
    pub views: Views,
    pub saved: Vec<ViewSettings>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum LayoutStatus {
    /// It is the known diagram.
    Unchanged,
    Done(Result<Scene, String>),
    /// For [`Request::Layout`](crate::protocol::Request::Layout).
    Deferred(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Find {
    pub view: View,
    pub text: String,
}

/// The file of the topology with this name, or why there is none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileOfTopology(pub String);

/// The choices of substitutes that bring the topology of this file into the picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChoicesFor(pub String);

/// The diagram in another tool's language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExportDiagram {
    pub options: ViewOptions,
    pub language: Language,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Language {
    Mermaid,
    Dot,
}

//! What the diagram asks.

use std::hash::{DefaultHasher, Hasher};

use serde::{Deserialize, Serialize};
use toscope_core::{Diagram, Findings, Layouts, Scene, View, ViewOptions, Views};

use super::{Context, Query};
use crate::protocol::{decode, encode};

super::topic!(Diagram: DrawDiagram, Find, ExportDiagram);

/// A layout cannot be interrupted. Up to this many nodes and relationships, it is over before
/// the next keystroke; a larger one goes to a second worker, which can be ended.
const MAX_INLINE_LAYOUT: usize = 60;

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
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum LayoutStatus {
    /// It is the known diagram.
    Unchanged,
    Done(Result<Scene, String>),
    /// For [`Request::Layout`](crate::protocol::Request::Layout).
    Deferred(Vec<u8>),
}

impl Query for DrawDiagram {
    type Output = DrawResult;

    fn answer(self, context: Context) -> DrawResult {
        let analysis = context.analyzed.analysis();
        let diagram = analysis.diagram_with(&self.options);
        let encoded = encode(&diagram);
        let mut hasher = DefaultHasher::new();
        hasher.write(&encoded);
        let fingerprint = hasher.finish();
        let layout = match diagram.size() {
            _ if self.known == Some(fingerprint) => LayoutStatus::Unchanged,
            ..=MAX_INLINE_LAYOUT => {
                LayoutStatus::Done(context.layouts.draw(&diagram).map_err(|it| it.to_string()))
            }
            _ => LayoutStatus::Deferred(encoded),
        };
        DrawResult { fingerprint, layout, views: analysis.views() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Find {
    pub view: View,
    pub text: String,
}

impl Query for Find {
    type Output = Findings;

    fn answer(self, context: Context) -> Findings {
        context.analyzed.analysis().find(Some(&self.view), &self.text)
    }
}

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

impl Query for ExportDiagram {
    type Output = String;

    fn answer(self, context: Context) -> String {
        let diagram = context.analyzed.analysis().diagram_with(&self.options);
        match self.language {
            Language::Mermaid => diagram.to_mermaid(),
            Language::Dot => diagram.to_dot(),
        }
    }
}

/// Does the work of [`LayoutStatus::Deferred`].
pub(crate) fn lay_out(encoded: &[u8], layouts: &mut Layouts) -> Result<Scene, String> {
    let diagram: Diagram = decode(encoded).ok_or("the diagram made no sense")?;
    layouts.draw(&diagram).map_err(|error| error.to_string())
}

//! Draws, searches and exports the diagram.

use std::hash::{DefaultHasher, Hasher};

use toscope_check::Analysis;
use toscope_diagram::{Diagram, LayoutCache, Scene, SearchResults, ViewSettings};

use super::handler::{Context, Handler};
use crate::protocol::queries::diagram::{
    ChoicesFor, DrawDiagram, DrawResult, ExportDiagram, FileOfTopology, Find, Language,
    LayoutStatus,
};
use crate::protocol::{decode, encode};

/// A layout cannot be interrupted. Up to this many nodes and relationships, it is over before
/// the next keystroke; a larger one goes to a second worker, which can be ended.
const MAX_INLINE_LAYOUT: usize = 60;

impl Handler for DrawDiagram {
    fn handle(self, context: Context) -> DrawResult {
        let analysis = context.drawn.analysis();
        let diagram = toscope_diagram::diagram_with(analysis, &self.options);
        drawn(&diagram, self.known, analysis, context.layouts)
    }
}

/// `known` is the fingerprint that the page has.
pub(super) fn drawn(
    diagram: &Diagram,
    known: Option<u64>,
    analysis: &Analysis,
    layouts: &mut LayoutCache,
) -> DrawResult {
    let encoded = encode(diagram);
    let mut hasher = DefaultHasher::new();
    hasher.write(&encoded);
    let fingerprint = hasher.finish();
    let layout = match diagram.size() {
        _ if known == Some(fingerprint) => LayoutStatus::Unchanged,
        ..=MAX_INLINE_LAYOUT => {
            LayoutStatus::Done(layouts.lay_out(diagram).map_err(|it| it.to_string()))
        }
        _ => LayoutStatus::Deferred(encoded),
    };
    DrawResult {
        fingerprint,
        layout,
        views: toscope_diagram::views(analysis),
        saved: ViewSettings::saved(analysis),
    }
}

impl Handler for Find {
    fn handle(self, context: Context) -> SearchResults {
        toscope_diagram::find(context.drawn.analysis(), Some(&self.view), &self.text)
    }
}

impl Handler for FileOfTopology {
    fn handle(self, context: Context) -> Self::Output {
        let found = context.drawn.analysis().topology_named(&self.0);
        found.map(|it| it.file.into()).map_err(|unknown| unknown.to_string())
    }
}

impl Handler for ChoicesFor {
    fn handle(self, context: Context) -> Self::Output {
        toscope_diagram::choices_for(context.drawn.analysis(), &self.0).unwrap_or_default()
    }
}

impl Handler for ExportDiagram {
    fn handle(self, context: Context) -> String {
        let diagram = toscope_diagram::diagram_with(context.drawn.analysis(), &self.options);
        match self.language {
            Language::Mermaid => diagram.to_mermaid(),
            Language::Dot => diagram.to_dot(),
        }
    }
}

/// Does the work of [`LayoutStatus::Deferred`].
pub fn lay_out(encoded: &[u8], layouts: &mut LayoutCache) -> Result<Scene, String> {
    let diagram: Diagram = decode(encoded).ok_or("the diagram made no sense")?;
    layouts.lay_out(&diagram).map_err(|error| error.to_string())
}

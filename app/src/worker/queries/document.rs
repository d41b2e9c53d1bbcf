//! Writes the design document.

use std::path::Path;

use toscope_core::Document;

use super::handler::{Context, Handler};
use crate::protocol::queries::document::{Format, WriteDocument, WrittenDocument};

impl Handler for WriteDocument {
    fn handle(self, context: Context) -> WrittenDocument {
        let document = Document::from(context.drawn.analysis());
        let (text, extension) = match self.0 {
            Format::Html => (document.to_html(), "html"),
            Format::Markdown => (document.to_markdown(), "md"),
        };
        let stem = Path::new(context.drawn.name()).file_stem().unwrap_or_default();
        WrittenDocument { file_name: format!("{}.{extension}", stem.display()), text }
    }
}

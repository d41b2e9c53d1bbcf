//! Hands each query to its handler. The files match those of [`crate::protocol::queries`].

mod comparison;
mod diagram;
mod document;
mod files;
mod form;
mod handler;
mod overview;
mod structure;
mod text;
mod upgrade;
mod workflow;

pub use diagram::lay_out;
pub use handler::Context;

use crate::protocol::encode;
use crate::protocol::queries::AnyQuery;
use handler::Handler;

/// Gives the query's output, encoded.
pub fn handle(query: AnyQuery, context: Context) -> Vec<u8> {
    match query {
        AnyQuery::Compare(query) => encode(&query.handle(context)),
        AnyQuery::ChangesAsMarkdown(query) => encode(&query.handle(context)),
        AnyQuery::SummarizeChanges(query) => encode(&query.handle(context)),
        AnyQuery::DrawDiagram(query) => encode(&query.handle(context)),
        AnyQuery::FileOfTopology(query) => encode(&query.handle(context)),
        AnyQuery::ChoicesFor(query) => encode(&query.handle(context)),
        AnyQuery::Find(query) => encode(&query.handle(context)),
        AnyQuery::ExportDiagram(query) => encode(&query.handle(context)),
        AnyQuery::WriteDocument(query) => encode(&query.handle(context)),
        AnyQuery::ReadBuiltIn(query) => encode(&query.handle(context)),
        AnyQuery::DefinitionFormOf(query) => encode(&query.handle(context)),
        AnyQuery::FieldAt(query) => encode(&query.handle(context)),
        AnyQuery::MatchingFields(query) => encode(&query.handle(context)),
        AnyQuery::Search(query) => encode(&query.handle(context)),
        AnyQuery::Order(query) => encode(&query.handle(context)),
        AnyQuery::SwapInputNames(query) => encode(&query.handle(context)),
        AnyQuery::OverviewTables(query) => encode(&query.handle(context)),
        AnyQuery::Palette(query) => encode(&query.handle(context)),
        AnyQuery::Candidates(query) => encode(&query.handle(context)),
        AnyQuery::DuplicateNames(query) => encode(&query.handle(context)),
        AnyQuery::ParentTypes(query) => encode(&query.handle(context)),
        AnyQuery::TypeFiles(query) => encode(&query.handle(context)),
        AnyQuery::Complete(query) => encode(&query.handle(context)),
        AnyQuery::Hover(query) => encode(&query.handle(context)),
        AnyQuery::GoToDefinition(query) => encode(&query.handle(context)),
        AnyQuery::FindReferences(query) => encode(&query.handle(context)),
        AnyQuery::PrepareRename(query) => encode(&query.handle(context)),
        AnyQuery::PreviewUpgrade(query) => encode(&query.handle(context)),
        AnyQuery::WorkflowName(query) => encode(&query.handle(context)),
        AnyQuery::StepTargets(query) => encode(&query.handle(context)),
        AnyQuery::NewSteps(query) => encode(&query.handle(context)),
        AnyQuery::Activities(query) => encode(&query.handle(context)),
    }
}

/// The same for the queries of the element, so that it links no other handler. Any other query
/// gives nothing.
pub fn handle_for_viewer(query: AnyQuery, context: Context) -> Vec<u8> {
    match query {
        AnyQuery::DrawDiagram(query) => encode(&query.handle(context)),
        AnyQuery::FileOfTopology(query) => encode(&query.handle(context)),
        AnyQuery::ChoicesFor(query) => encode(&query.handle(context)),
        AnyQuery::ReadBuiltIn(query) => encode(&query.handle(context)),
        _ => Vec::new(),
    }
}

//! What the page may ask about the newest analysis, a topic to a file.
//!
//! A new query needs a struct, a row in the table below, and a handler in `worker/queries/`.

pub mod comparison;
pub mod diagram;
pub mod document;
pub mod files;
pub mod form;
pub mod overview;
pub mod structure;
pub mod text;
pub mod upgrade;
pub mod workflow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_check::overview::Overview;
use toscope_diagram::SearchResults;
use toscope_edit::{Candidate, NewActivity, NewStep, PaletteItem};
use toscope_ide::{DefinitionForm, Deployment, Field, FieldMatches, ParentType, PickerOptions};

use super::edit::Refusal;
use super::location::Location;

pub trait Query: Into<AnyQuery> {
    type Output: Serialize + DeserializeOwned;
}

/// Declares [`AnyQuery`], and the output of each query.
macro_rules! queries {
    ($($topic:ident::$query:ident -> $output:ty,)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[allow(clippy::large_enum_variant, reason = "a query is made only to be sent")]
        pub enum AnyQuery {
            $($query($topic::$query),)*
        }

        $(
            impl Query for $topic::$query {
                type Output = $output;
            }

            impl From<$topic::$query> for AnyQuery {
                fn from(query: $topic::$query) -> Self {
                    Self::$query(query)
                }
            }
        )*
    };
}

queries! {
    comparison::Compare -> Option<comparison::Compared>,
    comparison::ChangesAsMarkdown -> Option<String>,
    comparison::SummarizeChanges -> Option<String>,
    diagram::DrawDiagram -> diagram::DrawResult,
    diagram::Find -> SearchResults,
    diagram::FileOfTopology -> Result<String, String>,
    diagram::ChoicesFor -> Vec<(ItemPath, String)>,
    diagram::ExportDiagram -> String,
    document::WriteDocument -> document::WrittenDocument,
    files::ReadBuiltIn -> Option<String>,
    form::DefinitionFormOf -> Option<DefinitionForm>,
    form::FieldAt -> Option<Field>,
    form::MatchingFields -> Option<FieldMatches>,
    form::Search -> PickerOptions,
    form::Order -> Vec<Deployment>,
    form::SwapInputNames -> String,
    overview::OverviewTables -> Overview,
    structure::Palette -> Result<Vec<PaletteItem>, Refusal>,
    structure::Candidates -> Result<Vec<Candidate>, Refusal>,
    structure::DuplicateNames -> Result<Vec<String>, Refusal>,
    structure::ParentTypes -> Result<Vec<ParentType>, Refusal>,
    structure::TypeFiles -> Result<Vec<String>, Refusal>,
    text::Complete -> Option<text::CompletionList>,
    text::Hover -> Option<text::HoverCard>,
    text::GoToDefinition -> Option<Location>,
    text::FindReferences -> Option<text::References>,
    text::PrepareRename -> Option<text::RenameCandidate>,
    upgrade::PreviewUpgrade -> upgrade::UpgradePreview,
    workflow::WorkflowName -> Result<String, Refusal>,
    workflow::StepTargets -> Result<Vec<workflow::TargetChoice>, Refusal>,
    workflow::NewSteps -> Result<Vec<NewStep>, Refusal>,
    workflow::Activities -> Result<Vec<NewActivity>, Refusal>,
}

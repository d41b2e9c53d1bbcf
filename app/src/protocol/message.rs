//! The requests of the page, and the responses of the worker.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toscope_diagram::Scene;

use super::edit::{EditTask, Refusal, WorkspaceEdit};
use super::encoding::{decode, encode};
use super::inspection::{InspectTarget, Inspection};
use super::project::{AnalysisTarget, InputOverrides, ProjectUpdate};
use super::queries::AnyQuery;
use super::report::Report;

/// `Inspect`, `Edit` and `Query` are about the text of the last `Analyze`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there is only one at a time")]
pub enum Request {
    Analyze {
        update: ProjectUpdate,
        target: AnalysisTarget,
        overrides: InputOverrides,
        focus: InspectTarget,
    },
    Inspect(InspectTarget),
    Edit(EditTask),
    Query(AnyQuery),
    /// An encoded diagram, for the second worker.
    Layout(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Response {
    Analyzed(Box<Report>, Option<Box<Inspection>>),
    Inspected(Option<Box<Inspection>>),
    Edited(Result<WorkspaceEdit, Refusal>),
    /// The encoded result of a query; empty when nothing has been analysed.
    QueryResult(Vec<u8>),
    LaidOut(Result<Scene, String>),
}

/// A request, or its response, with the revision of the text that it is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope<T> {
    pub revision: Revision,
    pub body: T,
}

impl<T: Serialize> Envelope<T> {
    pub fn encode(&self) -> Vec<u8> {
        encode(self)
    }
}

impl<T: DeserializeOwned> Envelope<T> {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        decode(bytes)
    }
}

/// Counts the changes of the files, of the active tab, and of the input overrides.
pub type Revision = u32;

//! What the page and the worker say to each other. Both ends are always of the same build.
//!
//! There are only messages here. Their handlers are in [`crate::worker`], so the page links none.

mod edit;
mod encoding;
mod inspection;
mod location;
mod message;
mod project;
mod project_check;
pub mod queries;
mod report;

pub use edit::{EditTask, FixAll, Refusal, RenameTarget, Renamed, TextEdit, WorkspaceEdit};
pub use encoding::{decode, encode};
pub use inspection::{InspectTarget, Inspection};
pub use location::{Location, Range, can_be_fetched, is_built_in, is_read_only, is_url};
pub use message::{Envelope, Request, Response, Revision};
pub use project::{AnalysisTarget, FileList, InputOverrides, ProjectUpdate, TextFile};
pub use project_check::{CheckProgress, CheckedRoot, ProblemCounts};
pub use report::{ArchiveLayout, Explanation, Fix, Hint, Problem, Report, SubstituteFile};

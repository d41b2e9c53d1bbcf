//! What it takes to handle a query.

use toscope_diagram::LayoutCache;

use crate::protocol::queries::Query;
use crate::protocol::{InputOverrides, ProjectUpdate};
use crate::worker::analyses::Analyses;
use crate::worker::analyzed::Analyzed;
use crate::worker::comparison::Comparison;
use crate::worker::project::Project;

pub trait Handler: Query {
    fn handle(self, context: Context) -> Self::Output;
}

/// What the worker has at hand.
pub struct Context<'a> {
    /// Of the opened file.
    pub analyzed: &'a Analyzed,
    pub drawn: &'a Analyzed,
    pub analyses: &'a Analyses,
    pub layouts: &'a mut LayoutCache,
    pub(in crate::worker) project: &'a mut Project,
    pub overrides: &'a InputOverrides,
    pub(in crate::worker) comparison: &'a mut Option<Comparison>,
    /// How the project was given its files.
    pub(in crate::worker) update: fn(&mut Project, ProjectUpdate),
}

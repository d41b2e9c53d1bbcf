//! What it takes to handle a query.

use toscope_diagram::LayoutCache;

use crate::protocol::queries::Query;
use crate::worker::analyses::Analyses;
use crate::worker::analyzed::Analyzed;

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
}

impl<'a> Context<'a> {
    pub fn new(analyses: &'a Analyses, layouts: &'a mut LayoutCache) -> Self {
        Self { analyzed: analyses.opened(), drawn: &analyses.drawn, analyses, layouts }
    }
}

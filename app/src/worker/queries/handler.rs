//! What it takes to handle a query.

use toscope_diagram::LayoutCache;

use crate::protocol::queries::Query;
use crate::worker::analyzed::Analyzed;

pub trait Handler: Query {
    fn handle(self, context: Context) -> Self::Output;
}

/// What the worker has at hand.
pub struct Context<'a> {
    pub analyzed: &'a Analyzed,
    pub layouts: &'a mut LayoutCache,
}

//! Handles the overview's query.

use toscope_check::overview::Overview;

use super::handler::{Context, Handler};
use crate::protocol::queries::overview::OverviewTables;

impl Handler for OverviewTables {
    fn handle(self, context: Context) -> Overview {
        Overview::of(context.drawn.analysis())
    }
}

//! Says what may be added and connected on the diagram.

use super::handler::{Context, Handler};
use crate::protocol::queries::structure::{Candidates, DuplicateNames, Palette};

impl Handler for Palette {
    fn handle(self, context: Context) -> Self::Output {
        Ok(toscope_edit::palette(context.analyzed.analysis(), self.host.as_deref())?)
    }
}

impl Handler for Candidates {
    fn handle(self, context: Context) -> Self::Output {
        Ok(toscope_edit::candidates(context.analyzed.analysis(), &self.0)?)
    }
}

impl Handler for DuplicateNames {
    fn handle(self, context: Context) -> Self::Output {
        Ok(toscope_edit::names_for_duplicates(context.analyzed.analysis(), &self.0))
    }
}

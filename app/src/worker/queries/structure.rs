//! Says what may be added and connected on the diagram.

use super::handler::{Context, Handler};
use crate::protocol::queries::structure::{DuplicateNames, Palette, Verdicts};

impl Handler for Palette {
    fn handle(self, context: Context) -> Self::Output {
        Ok(context.analyzed.analysis().palette(self.host.as_deref())?)
    }
}

impl Handler for Verdicts {
    fn handle(self, context: Context) -> Self::Output {
        Ok(context.analyzed.analysis().verdicts(&self.0)?)
    }
}

impl Handler for DuplicateNames {
    fn handle(self, context: Context) -> Self::Output {
        Ok(context.analyzed.analysis().names_for_duplicates(&self.0))
    }
}

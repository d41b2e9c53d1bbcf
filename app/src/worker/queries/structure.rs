//! Says what may be added and connected on the diagram.

use super::handler::{Context, Handler};
use crate::protocol::queries::structure::{
    Candidates, DuplicateNames, Palette, ParentTypes, TypeFiles,
};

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

impl Handler for ParentTypes {
    fn handle(self, context: Context) -> Self::Output {
        let analysis = context.analyzed.analysis();
        match toscope_edit::why_read_only(analysis) {
            Some(refusal) => Err(refusal.into()),
            None => Ok(toscope_ide::parent_types(analysis)),
        }
    }
}

impl Handler for TypeFiles {
    fn handle(self, context: Context) -> Self::Output {
        Ok(toscope_ide::type_files(context.analyzed.analysis(), self.kind, &self.parent))
    }
}

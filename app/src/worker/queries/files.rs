//! Reads the files that only the worker has.

use super::handler::{Context, Handler};
use crate::protocol::queries::files::ReadBuiltIn;

impl Handler for ReadBuiltIn {
    fn handle(self, context: Context) -> Option<String> {
        let both = [context.drawn, context.analyzed];
        Some(both.iter().find_map(|it| it.analysis().file_at(&self.path))?.text().to_owned())
    }
}

//! What the tabs ask.

use serde::{Deserialize, Serialize};

use super::{Context, Query};

super::topic!(Files: ReadBuiltIn);

/// The text of a built-in profile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadBuiltIn {
    pub path: String,
}

impl Query for ReadBuiltIn {
    type Output = Option<String>;

    fn answer(self, context: Context) -> Option<String> {
        Some(context.analyzed.analysis().file_at(&self.path)?.text().to_owned())
    }
}

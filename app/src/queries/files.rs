//! What the tabs and saving ask.

use serde::{Deserialize, Serialize};

use super::{Context, Query};
use crate::engine::Packing;

super::topic!(Files: Pack, Read);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pack;

impl Query for Pack {
    type Reply = Packing;

    fn answer(self, context: Context) -> Packing {
        context.analyzed.packing().clone()
    }
}

/// The text of a built-in profile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Read {
    pub path: String,
}

impl Query for Read {
    type Reply = Option<String>;

    fn answer(self, context: Context) -> Option<String> {
        Some(context.analyzed.analysis().file_at(&self.path)?.text().to_owned())
    }
}

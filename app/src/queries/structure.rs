//! What editing on the diagram asks.

use serde::{Deserialize, Serialize};
use toscope_core::{Aim, PaletteItem, Verdict};

use super::{Context, Query};
use crate::protocol::Refusal;

super::topic!(Structure: Palette, Verdicts, DuplicateNames);

/// The node types that can be added, and which of them `host` could host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Palette {
    pub host: Option<String>,
}

/// Which nodes would do as a target, and why the others would not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdicts(pub Aim);

/// Free names for duplicates of these nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DuplicateNames(pub Vec<String>);

impl Query for Palette {
    type Output = Result<Vec<PaletteItem>, Refusal>;

    fn answer(self, context: Context) -> Self::Output {
        Ok(context.analyzed.analysis().palette(self.host.as_deref())?)
    }
}

impl Query for Verdicts {
    type Output = Result<Vec<Verdict>, Refusal>;

    fn answer(self, context: Context) -> Self::Output {
        Ok(context.analyzed.analysis().verdicts(&self.0)?)
    }
}

impl Query for DuplicateNames {
    type Output = Result<Vec<String>, Refusal>;

    fn answer(self, context: Context) -> Self::Output {
        Ok(context.analyzed.analysis().names_for_duplicates(&self.0))
    }
}

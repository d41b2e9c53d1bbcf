//! Gives something a new name, wherever it is named.

use serde::{Deserialize, Serialize};

use super::{Edit, Refusal};
use crate::analysis::Analysis;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rename {
    pub to: String,
}

pub(super) fn edit(_analysis: &Analysis, rename: &Rename) -> Result<Edit, Refusal> {
    Err(Refusal::new(format!("nothing can be renamed to `{}`", rename.to)))
}

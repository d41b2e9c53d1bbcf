//! The edits of the inspector's forms, beyond a property's value.

use serde::{Deserialize, Serialize};

use super::{Edit, Editor, Refusal};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Detail {}

pub(super) fn edit(_editor: Editor, detail: &Detail) -> Result<Edit, Refusal> {
    match *detail {}
}

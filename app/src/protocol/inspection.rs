//! What is selected, as the inspector and the element show it.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_ide::{Form, Summary};

use super::location::Range;

/// What to inspect: that which holds `cursor`, or else `selection`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InspectTarget {
    /// With the path of its file.
    pub cursor: Option<(String, u32)>,
    pub selection: Option<ItemPath>,
}

/// What is selected.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub selection: ItemPath,
    pub range: Option<Range>,
    /// The nodes that depend on it.
    pub dependents: Vec<String>,
    /// For the app. `Report::problem_index` finds its problems.
    pub form: Option<Form>,
    /// For the element.
    pub summary: Option<Summary>,
}

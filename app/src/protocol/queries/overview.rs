//! What the overview asks.

use serde::{Deserialize, Serialize};

/// Those of all topologies of the drawn file. They are worked out only while they are shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OverviewTables;

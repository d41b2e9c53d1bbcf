//! What editing a workflow on the diagram asks.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_edit::StepTarget;
use toscope_model::family::NodeFamily;
use toscope_model::topology::Lifecycle;

/// A free name for a workflow that is generated, or else for an empty one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkflowName(pub Option<Lifecycle>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepTargets;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TargetChoice {
    pub target: StepTarget,
    pub type_name: String,
    /// `None` for a relationship.
    pub family: Option<NodeFamily>,
}

/// A step for each thing that it could do first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewSteps {
    pub at: ItemPath,
    pub target: StepTarget,
}

/// What this step could do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Activities(pub ItemPath);

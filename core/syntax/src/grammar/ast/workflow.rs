//! Workflows, their steps and activities.

use std::sync::Arc;

use toscope_yaml::{Name, Node};

use super::artifact::ArtifactDefinition;
use super::constraint::Constraint;
use super::property::{Assignment, PropertyDefinition};

#[derive(Clone, Debug)]
pub struct Workflow {
    pub name: Name,
    pub inputs: Vec<Arc<PropertyDefinition>>,
    /// Each is a step with no more than a target and a filter.
    pub preconditions: Vec<WorkflowStep>,
    /// In 2.0, an expression.
    pub precondition: Option<Node>,
    pub steps: Vec<(Name, WorkflowStep)>,
    pub implementation: Vec<ArtifactDefinition>,
    /// Attribute mappings.
    pub outputs: Vec<Assignment>,
    /// In 2.0, the outputs are parameters, and those with a mapping are above too.
    pub output_definitions: Vec<Arc<PropertyDefinition>>,
}

#[derive(Clone, Debug)]
pub struct WorkflowStep {
    /// A node template or a group.
    pub target: Option<Name>,
    /// A requirement of the target.
    pub target_relationship: Option<Name>,
    pub operation_host: Option<Name>,
    /// Every assertion of its filter, however they are combined.
    pub assertions: Vec<Assertion>,
    /// In 2.0, its filter is expressions.
    pub conditions: Vec<Node>,
    pub activities: Vec<Activity>,
    pub on_success: Vec<Name>,
    pub on_failure: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Assertion {
    pub attribute: Name,
    pub constraints: Vec<Constraint>,
}

#[derive(Clone, Debug)]
pub enum Activity {
    Delegate { workflow: Name, inputs: Vec<Assignment> },
    SetState { state: Name },
    CallOperation { operation: Name, inputs: Vec<Assignment> },
    Inline { workflow: Name, inputs: Vec<Assignment> },
}

impl Activity {
    pub fn inputs(&self) -> &[Assignment] {
        match self {
            Self::Delegate { inputs, .. }
            | Self::CallOperation { inputs, .. }
            | Self::Inline { inputs, .. } => inputs,
            Self::SetState { .. } => &[],
        }
    }
}

/// Section 3.4.1, and the two that its workflow examples add.
pub const STATES: [&str; 12] = [
    "initial",
    "creating",
    "created",
    "configuring",
    "configured",
    "starting",
    "started",
    "stopping",
    "stopped",
    "deleting",
    "deleted",
    "error",
];

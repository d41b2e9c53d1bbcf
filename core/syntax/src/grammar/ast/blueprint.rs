//! What a Cloudify blueprint has, and the standard has no place for.

use std::sync::Arc;

use toscope_yaml::Name;

use super::interface::OperationDefinition;
use super::policy::Policy;
use super::property::{Assignment, PropertyDefinition};

/// What a file declares beside its types, for all files of its blueprint.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    pub plugins: Vec<Plugin>,
    /// Each has its parameters as inputs and its mapping as the implementation, as have the next.
    pub workflows: Vec<OperationDefinition>,
    pub policy_triggers: Vec<OperationDefinition>,
}

#[derive(Clone, Debug)]
pub struct Plugin {
    pub name: Name,
    /// Where its operations run, unless they say so themselves.
    pub executor: Option<Name>,
}

/// The further sections of a topology.
#[derive(Clone, Debug, Default)]
pub struct BlueprintSections {
    /// Outputs that other deployments can read.
    pub capabilities: Vec<Arc<PropertyDefinition>>,
    pub group_policies: Vec<GroupPolicy>,
    /// The labels and the settings of a deployment that may hold calls.
    pub settings: Vec<Assignment>,
}

/// A policy that stands inside its group.
#[derive(Clone, Debug)]
pub struct GroupPolicy {
    pub group: Name,
    /// Without targets and triggers.
    pub policy: Policy,
    pub triggers: Vec<PolicyTrigger>,
}

#[derive(Clone, Debug)]
pub struct PolicyTrigger {
    pub name: Name,
    /// One of the [`Declarations::policy_triggers`].
    pub type_name: Option<Name>,
    pub parameters: Vec<Assignment>,
    pub has_errors: bool,
}

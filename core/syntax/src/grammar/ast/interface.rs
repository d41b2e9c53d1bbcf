//! Interfaces, their operations and notifications.

use std::sync::Arc;

use toscope_yaml::Name;

use super::artifact::ArtifactDefinition;
use super::property::{Assignment, PropertyDefinition};

/// In a type or a template, or the body of an interface type.
#[derive(Clone, Debug)]
pub struct InterfaceDefinition {
    pub name: Name,
    pub type_name: Option<Name>,
    /// In a template, each is a bare value.
    pub inputs: Vec<Arc<PropertyDefinition>>,
    /// With the notifications.
    pub operations: Vec<Arc<OperationDefinition>>,
    /// The 2014 draft lists operations without naming their interface.
    pub anonymous: bool,
}

#[derive(Clone, Debug)]
pub struct OperationDefinition {
    pub name: Name,
    pub notification: bool,
    pub inputs: Vec<Arc<PropertyDefinition>>,
    /// Attribute mappings.
    pub outputs: Vec<Assignment>,
    /// In a type of 2.0, the outputs are parameters, and those with a mapping are above too.
    pub output_definitions: Vec<Arc<PropertyDefinition>>,
    /// The primary artifact, then those that it depends on.
    pub implementation: Vec<ArtifactDefinition>,
    /// The `operation_host` of its implementation, or in a blueprint its `executor`.
    pub host: Option<Name>,
    /// In a blueprint, part of it was not understood, so it may have more inputs than these.
    pub has_errors: bool,
}

impl OperationDefinition {
    /// In a blueprint, its script or the task of a plugin.
    pub fn mapping(&self) -> Option<&Name> {
        self.implementation.first().map(|it| &it.name)
    }

    /// Whether, in a node of a blueprint, it drops all that the type says of the operation. It does
    /// with another implementation, or by saying nothing at all.
    pub fn takes_the_place_of(&self, inherited: &Self) -> bool {
        match self.mapping() {
            Some(own) => Some(own) != inherited.mapping(),
            None => self.inputs.is_empty() && self.host.is_none(),
        }
    }
}

/// Where an interface stands decides what its inputs are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum InterfaceOwner {
    InterfaceType,
    Type,
    Template,
}

impl InterfaceDefinition {
    pub(crate) fn empty(name: Name) -> Self {
        Self { name, type_name: None, inputs: Vec::new(), operations: Vec::new(), anonymous: false }
    }
}

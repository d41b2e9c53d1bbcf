//! Capability definitions and assignments.

use std::sync::Arc;

use toscope_yaml::Name;

use super::occurrences::Occurrences;
use super::property::{Assignment, PropertyDefinition};

#[derive(Debug)]
pub struct CapabilityDefinition {
    pub name: Name,
    pub type_name: Option<Name>,
    pub properties: Vec<Arc<PropertyDefinition>>,
    pub attributes: Vec<Arc<PropertyDefinition>>,
    pub valid_source_types: Option<Vec<Name>>,
    pub valid_relationship_types: Option<Vec<Name>>,
    pub occurrences: Option<Occurrences>,
    pub has_errors: bool,
}

#[derive(Clone, Debug)]
pub struct CapabilityAssignment {
    pub name: Name,
    pub properties: Vec<Assignment>,
    pub attributes: Vec<Assignment>,
    pub occurrences: Option<Occurrences>,
    /// Where the sources of its relationships may be: `internal` and `external`.
    pub directives: Vec<Name>,
    pub has_errors: bool,
}

impl CapabilityAssignment {
    /// It serves no node of its own template (2.0, section 8.3).
    pub fn is_only_external(&self) -> bool {
        !self.directives.is_empty() && self.directives.iter().all(|it| it.as_str() == "external")
    }
}

//! A view is shown as its path, since what it borrows is the whole analysis.

use std::fmt;

use super::{
    Artifact, Capability, CapabilityDefinition, Group, InterfaceDefinition, NodeTemplate,
    Operation, Policy, PropertyDefinition, Relationship, RequirementDefinition, Step, Type, Value,
    Workflow,
};

macro_rules! debug_as_path {
    ($($view:ident),*) => {$(
        impl fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($view), self.path())
            }
        }
    )*};
}

debug_as_path!(NodeTemplate, Capability, Relationship, Artifact, Operation, Value);
debug_as_path!(Group, Policy, Workflow, Step);
debug_as_path!(Type, PropertyDefinition, CapabilityDefinition, RequirementDefinition);
debug_as_path!(InterfaceDefinition);

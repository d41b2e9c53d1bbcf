//! The definitions and templates of one file, the same for every dialect.
//!
//! Every short form has become its long form, and every part keeps its place in the text.

mod artifact;
mod blueprint;
mod capability;
mod constraint;
mod filter;
mod import;
mod interface;
mod mapping;
mod occurrences;
mod policy;
mod property;
mod requirement;
mod scalar;
mod service;
mod signature;
mod substitution;
mod template;
mod types;
mod workflow;

pub use artifact::ArtifactDefinition;
pub use blueprint::{BlueprintSections, Declarations, GroupPolicy, Plugin, PolicyTrigger};
pub use capability::{CapabilityAssignment, CapabilityDefinition};
pub use constraint::anchored;
pub use constraint::{Constraint, Operator, is_for_whole_value};
pub use filter::{NodeFilter, PropertyFilter};
pub use import::{Import, Repository};
pub(crate) use interface::InterfaceOwner;
pub use interface::{InterfaceDefinition, OperationDefinition};
pub use mapping::{MappedPart, RequirementMapping, ValueMapping};
pub use occurrences::Occurrences;
pub use policy::{Group, Policy, Trigger};
pub use property::{Assignment, PropertyDefinition, SchemaDefinition};
pub use requirement::{RequirementAssignment, RequirementDefinition};
pub use scalar::{Multiplier, Multipliers, ScalarDefinition};
pub use service::ServiceTemplate;
pub use signature::{FunctionDefinition, Signature};
pub use substitution::{Mapping, SubstitutionMappings};
pub use template::{Annotation, RepeatedName, Template, TopologyTemplate};
pub use types::{Restriction, TypeDefinition, TypeReference, valid_kinds};
pub use workflow::{Activity, Assertion, STATES, Workflow, WorkflowStep};

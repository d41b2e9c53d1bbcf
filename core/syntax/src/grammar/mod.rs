//! A YAML tree to the definitions and templates of one file, whatever its dialect.
//!
//! Every short form becomes its long form here, and every part keeps its place in the text.
//! Names are not looked up: that needs the other files.

mod artifact;
mod capability;
mod constraint;
mod contents;
mod fields;
mod filter;
mod form;
mod function;
mod import;
mod interface;
mod keynames;
mod mapping;
mod occurrences;
mod policy;
mod property;
mod reader;
mod requirement;
mod scalar;
mod service;
mod shape;
mod signature;
mod substitution;
mod template;
mod types;
mod upgrade;
mod version;
mod vocabulary;
mod workflow;

pub use artifact::ArtifactDefinition;
pub use capability::CapabilityDefinition;
pub use constraint::{Constraint, Operator, anchored};
pub use filter::{NodeFilter, PropertyFilter};
pub use form::DefinitionKind;
pub use function::{Call, Function, escape, unescape};
pub use import::Import;
pub use interface::{InterfaceDefinition, OperationDefinition};
pub use mapping::{MappedPart, RequirementMapping, ValueMapping};
pub use occurrences::Occurrences;
pub use policy::{Group, Policy, Trigger};
pub use property::{Assignment, PropertyDefinition, SchemaDefinition};
pub use requirement::{RequirementAssignment, RequirementDefinition};
pub use scalar::{Multiplier, ScalarDefinition};
pub use service::{ServiceTemplate, read};
pub use shape::{Container, Item, NameKind, Shape};
pub use signature::{FunctionDefinition, Signature};
pub use substitution::{Mapping, SubstitutionMappings};
pub use template::{Template, TopologyTemplate};
pub use types::{Restriction, TypeDefinition, TypeReference, valid_kinds};
pub use version::{DeclaredVersion, declared_version, not_tosca, version_problem};
pub use vocabulary::parse;
pub use workflow::{Activity, Assertion, STATES, Workflow, WorkflowStep};

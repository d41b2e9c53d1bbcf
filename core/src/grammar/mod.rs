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

pub(crate) use artifact::ArtifactDefinition;
pub(crate) use capability::CapabilityDefinition;
pub(crate) use constraint::{Constraint, Operator, anchored};
pub(crate) use filter::{NodeFilter, PropertyFilter};
pub(crate) use form::Form;
pub(crate) use function::{Call, Function, escape, unescape};
pub(crate) use import::Import;
pub(crate) use interface::{InterfaceDefinition, OperationDefinition};
pub(crate) use mapping::{Holder, RequirementMapping, ValueMapping};
pub(crate) use occurrences::Occurrences;
pub(crate) use policy::{Group, Policy, Trigger};
pub(crate) use property::{Assignment, PropertyDefinition, SchemaDefinition};
pub(crate) use requirement::{RequirementAssignment, RequirementDefinition};
pub(crate) use scalar::{Multiplier, ScalarDefinition};
pub(crate) use service::{ServiceTemplate, read};
pub(crate) use shape::{Item, Layout, Shape, Sort};
pub(crate) use signature::{FunctionDefinition, Signature};
pub(crate) use substitution::{Mapping, SubstitutionMappings};
pub(crate) use template::{Template, TopologyTemplate};
pub use types::TypeKind;
pub(crate) use types::{Restriction, TypeDefinition, TypeReference};
pub(crate) use version::{Declared, declared_version, not_tosca, version_problem};
pub(crate) use vocabulary::parse;
pub(crate) use workflow::{Activity, Assertion, STATES, Step, Workflow};

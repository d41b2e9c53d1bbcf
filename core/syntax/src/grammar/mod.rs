//! The definitions and templates of one file, and the reader that makes them from a YAML tree.
//!
//! Names are not looked up: that needs the other files.

mod ast;
mod call;
pub mod clause;
mod keynames;
mod path;
mod read;

pub use crate::function::Function;
pub(crate) use ast::InterfaceOwner;
pub use ast::{
    Activity, Annotation, ArtifactDefinition, Assertion, Assignment, BlueprintSections,
    CapabilityAssignment, CapabilityDefinition, Constraint, Declarations, FunctionDefinition,
    Group, GroupPolicy, Import, InterfaceDefinition, MappedPart, Mapping, Multiplier, Multipliers,
    NodeFilter, Occurrences, OperationDefinition, Operator, Plugin, Policy, PolicyTrigger,
    PropertyDefinition, PropertyFilter, RepeatedName, Repository, RequirementAssignment,
    RequirementDefinition, RequirementMapping, Restriction, STATES, ScalarDefinition,
    SchemaDefinition, ServiceTemplate, Signature, SubstitutionMappings, Template, TopologyTemplate,
    Trigger, TypeDefinition, TypeReference, ValueMapping, Workflow, WorkflowStep, anchored,
    is_for_whole_value, valid_kinds,
};
pub use call::{Call, escape, unescape};
pub use keynames::{Keynames, is_tool_extension};
pub use path::{Path, PathIndex, PathOrigin, PathStart, PathStep, path_word};
pub(crate) use read::{Fields, Grammar, NamedEntry, Reader, RequirementFields, SpecialForms};
pub use read::{constraints_of_1_3, filter_of_1_3};

//! What stands under each keyname: the grammar as a table that can be walked from the top.

use toscope_base::TypeKind;

use super::form::DefinitionKind;
use super::function::Function;
use super::interface::OPERATION_HOSTS;
use super::property::STATUSES;
use super::reader::SCOPES;
use super::shape::{Container, Item, NameKind, Shape, one};
use crate::dialect::Dialect;

fn name(kind: NameKind) -> Shape {
    one(Item::Name(kind))
}

fn names(kind: NameKind) -> Shape {
    list(Item::Name(kind))
}

fn form(form: DefinitionKind) -> Shape {
    one(Item::Definition(form))
}

fn list(item: Item) -> Shape {
    Shape { container: Container::List, item }
}

fn map(kind: NameKind, item: Item) -> Shape {
    Shape { container: Container::Map(kind), item }
}

fn forms(kind: NameKind, form: DefinitionKind) -> Shape {
    map(kind, Item::Definition(form))
}

fn named_list(kind: NameKind, item: Item) -> Shape {
    Shape { container: Container::NamedList(kind), item }
}

impl DefinitionKind {
    /// What a scalar in its place is.
    pub fn short(self) -> Option<Item> {
        Some(Item::Name(match self {
            Self::Import => NameKind::File,
            Self::Schema => NameKind::Type(TypeKind::Data),
            Self::CapabilityDefinition | Self::RequirementDefinition => {
                NameKind::Type(TypeKind::Capability)
            }
            Self::DefinedRelationship => NameKind::Type(TypeKind::Relationship),
            Self::RequirementAssignment => NameKind::Target { or_type: false },
            Self::AssignedRelationship => NameKind::Relationship,
            Self::OperationCall => NameKind::CalledOperation,
            Self::WorkflowCall => NameKind::Workflow,
            Self::Operation | Self::Notification | Self::Implementation => NameKind::Artifact,
            Self::Repository => return Some(Item::Text),
            _ => return None,
        }))
    }

    /// `in_type` tells a definition from an assignment where both have one form.
    pub fn under(self, keyname: &str, in_type: bool, dialect: &Dialect) -> Shape {
        match keyname {
            "description" => Shape::TEXT,
            "metadata" => map(NameKind::New, Item::Text),
            "node_filter" | "substitution_filter" if dialect.has_expressions() => Shape::EXPRESSION,
            "node_filter" | "substitution_filter" => form(Self::NodeFilter),
            _ => self
                .in_file(keyname, dialect)
                .or_else(|| self.in_topology(keyname, dialect))
                .or_else(|| self.in_process(keyname, dialect))
                .or_else(|| self.in_definition(keyname))
                .or_else(|| members(keyname, in_type))
                .unwrap_or(Shape::TEXT),
        }
    }

    fn in_file(self, keyname: &str, dialect: &Dialect) -> Option<Shape> {
        let section = TypeKind::ALL.into_iter().find(|kind| kind.section() == keyname);
        Some(match (self, keyname) {
            (Self::File, "tosca_definitions_version") => name(NameKind::Version),
            (Self::File, "imports") => list(Item::Definition(Self::Import)),
            (Self::File, "topology_template" | "service_template") => form(Self::Topology),
            (Self::File, "repositories") => forms(NameKind::New, Self::Repository),
            (Self::File, "dsl_definitions") => map(NameKind::New, Item::Expression),
            (Self::File | Self::Topology, "functions") => forms(NameKind::New, Self::Function),
            (Self::File, _) if let Some(kind) = section => forms(NameKind::New, Self::Type(kind)),
            (Self::File, _) => return Self::Topology.in_topology(keyname, dialect),
            (Self::Import, "file" | "url") => name(NameKind::File),
            (Self::Import, "profile") => name(NameKind::Profile),
            (Self::Import | Self::Artifact, "repository") => name(NameKind::Repository),
            (Self::Function, "signatures") => list(Item::Definition(Self::Signature)),
            (Self::Signature, "arguments" | "optional_arguments") => {
                list(Item::Definition(Self::Schema))
            }
            (Self::Signature, "result") => form(Self::Schema),
            _ => return None,
        })
    }

    fn in_topology(self, keyname: &str, dialect: &Dialect) -> Option<Shape> {
        Some(match (self, keyname) {
            (Self::Topology, "inputs") => forms(NameKind::Input, Self::Parameter),
            (Self::Topology, "outputs") => forms(NameKind::Output, Self::Parameter),
            (Self::Topology, "node_templates") => forms(NameKind::New, Self::Node),
            (Self::Topology, "relationship_templates") => {
                forms(NameKind::New, Self::RelationshipTemplate)
            }
            (Self::Topology, "groups") => forms(NameKind::New, Self::Group),
            (Self::Topology, "policies") => {
                named_list(NameKind::New, Item::Definition(Self::Policy))
            }
            (Self::Topology, "workflows") => forms(NameKind::New, Self::Workflow),
            (Self::Topology, "substitution_mappings") => form(Self::Substitution),
            (Self::Node, "type") | (Self::Substitution, "node_type") => {
                name(NameKind::Type(TypeKind::Node))
            }
            (Self::Node, "copy") => name(NameKind::Node),
            (Self::Node, "directives") => names(NameKind::Directive),
            (Self::RelationshipTemplate, "type") => name(NameKind::Type(TypeKind::Relationship)),
            (Self::RelationshipTemplate, "copy") => name(NameKind::RelationshipTemplate),
            (Self::RequirementAssignment, "node") => name(NameKind::Target { or_type: true }),
            (Self::RequirementAssignment, "capability") => name(NameKind::TargetCapability),
            (Self::RequirementAssignment, "relationship") => form(Self::AssignedRelationship),
            (Self::RequirementAssignment, "allocation") => map(NameKind::New, Item::Expression),
            (Self::AssignedRelationship, "type") => name(NameKind::Relationship),
            (Self::NodeFilter | Self::CapabilityFilter, "properties") => {
                named_list(NameKind::Property, Item::Constraint)
            }
            (Self::NodeFilter, "capabilities") => {
                named_list(NameKind::Capability, Item::Definition(Self::CapabilityFilter))
            }
            (Self::Group, "type") => name(NameKind::Type(TypeKind::Group)),
            (Self::Policy, "type") => name(NameKind::Type(TypeKind::Policy)),
            (Self::Group, "members") => names(NameKind::Node),
            (Self::Policy, "targets") => names(NameKind::NodeOrGroup),
            (Self::Substitution, "properties") => {
                map(NameKind::Property, mapped(NameKind::Input, dialect))
            }
            (Self::Substitution, "attributes") => {
                map(NameKind::Attribute, mapped(NameKind::Output, dialect))
            }
            (Self::Substitution, "capabilities") => {
                map(NameKind::Capability, Item::Mapped(NameKind::Capability))
            }
            (Self::Substitution, "requirements") if dialect.is_2_0() => {
                named_list(NameKind::Requirement, Item::Mapped(NameKind::Requirement))
            }
            (Self::Substitution, "requirements") => {
                map(NameKind::Requirement, Item::Mapped(NameKind::Requirement))
            }
            (Self::Substitution, "interfaces") => map(NameKind::Interface, Item::MappedInterface),
            _ => return None,
        })
    }

    /// Workflows and triggers.
    fn in_process(self, keyname: &str, dialect: &Dialect) -> Option<Shape> {
        Some(match (self, keyname) {
            (Self::Workflow, "inputs") => forms(NameKind::New, Self::Parameter),
            (Self::Workflow, "steps") => forms(NameKind::New, Self::Step),
            (Self::Workflow, "preconditions") => list(Item::Definition(Self::Precondition)),
            (Self::Workflow, "precondition") => Shape::EXPRESSION,
            (Self::Step | Self::Precondition, "target" | "node") => name(NameKind::NodeOrGroup),
            (Self::Step | Self::Precondition, "target_relationship") => name(NameKind::Requirement),
            (Self::Step, "filter") if dialect.has_expressions() => list(Item::Expression),
            (Self::Step, "filter") | (Self::Precondition, "condition") => {
                named_list(NameKind::Attribute, Item::Constraint)
            }
            (Self::Step, "activities") | (Self::Trigger, "action") => {
                list(Item::Definition(Self::Activity))
            }
            (Self::Step, "on_success" | "on_failure" | "on-success") => names(NameKind::Step),
            (Self::Activity, "call_operation") => form(Self::OperationCall),
            (Self::Activity, "inline") => form(Self::WorkflowCall),
            (Self::Activity, "set_state") => name(NameKind::State),
            (Self::OperationCall, "operation") => name(NameKind::CalledOperation),
            (Self::WorkflowCall, "workflow") => name(NameKind::Workflow),
            (Self::OperationCall | Self::WorkflowCall, "inputs") => {
                map(NameKind::Argument, Item::Value)
            }
            (_, "triggers") => forms(NameKind::New, Self::Trigger),
            (Self::Trigger, "target_filter") => form(Self::TargetFilter),
            (Self::Trigger, "condition") if dialect.has_expressions() => Shape::EXPRESSION,
            (Self::Trigger, "condition") => form(Self::TriggerCondition),
            (Self::TargetFilter, "node") => name(NameKind::NodeOrType),
            (Self::TargetFilter, "requirement") => name(NameKind::Requirement),
            (Self::TargetFilter, "capability") => name(NameKind::Capability),
            _ => return None,
        })
    }

    fn in_definition(self, keyname: &str) -> Option<Shape> {
        let of_kind = |kind| name(NameKind::Type(kind));
        Some(match (self, keyname) {
            (Self::Type(kind), "derived_from") => name(NameKind::Parent(kind)),
            (Self::Type(kind), "members" | "targets" | "valid_target_types" | "valid_targets") => {
                names(NameKind::ValidType(kind))
            }
            (Self::CapabilityDefinition, "type") => of_kind(TypeKind::Capability),
            (Self::RequirementDefinition, "capability" | "type") => of_kind(TypeKind::Capability),
            (Self::RequirementDefinition, "node") => of_kind(TypeKind::Node),
            (Self::RequirementDefinition, "relationship") => form(Self::DefinedRelationship),
            (Self::DefinedRelationship, "type") => of_kind(TypeKind::Relationship),
            (Self::Interface, "type") => of_kind(TypeKind::Interface),
            (Self::Artifact, "type") => of_kind(TypeKind::Artifact),
            (Self::Artifact, "properties") => map(NameKind::Property, Item::Value),
            (Self::Property | Self::Attribute | Self::Parameter | Self::Schema, "type")
            | (_, "data_type") => of_kind(TypeKind::Data),
            (_, "default" | "value") => one(Item::Value),
            (_, "constraints") => list(Item::Constraint),
            (_, "entry_schema" | "key_schema") => form(Self::Schema),
            (_, "validation" | "count") => Shape::EXPRESSION,
            (_, "mapping") => one(Item::Arguments(Function::GetAttribute)),
            (_, "required" | "optional" | "variadic" | "abstract") => name(NameKind::BOOLEAN),
            (_, "status") => name(NameKind::Among(STATUSES)),
            (_, "directives") => names(NameKind::Among(SCOPES)),
            (_, "operation_host") => name(NameKind::Among(OPERATION_HOSTS)),
            (_, "valid_source_types" | "valid_source_node_types" | "valid_target_node_types") => {
                names(NameKind::Type(TypeKind::Node))
            }
            (_, "valid_capability_types") => names(NameKind::Type(TypeKind::Capability)),
            (_, "valid_relationship_types") => names(NameKind::Type(TypeKind::Relationship)),
            (_, "units" | "prefixes") => map(NameKind::New, Item::Text),
            _ => return None,
        })
    }
}

/// The sections that types define and templates assign.
fn members(keyname: &str, in_type: bool) -> Option<Shape> {
    Some(match (keyname, in_type) {
        ("properties", true) => forms(NameKind::Property, DefinitionKind::Property),
        ("properties", false) => map(NameKind::Property, Item::Value),
        ("attributes", true) => forms(NameKind::Attribute, DefinitionKind::Attribute),
        ("attributes", false) => map(NameKind::Attribute, Item::Value),
        ("capabilities", true) => forms(NameKind::Capability, DefinitionKind::CapabilityDefinition),
        ("capabilities", false) => {
            forms(NameKind::Capability, DefinitionKind::CapabilityAssignment)
        }
        ("requirements", true) => named_list(
            NameKind::Requirement,
            Item::Definition(DefinitionKind::RequirementDefinition),
        ),
        ("requirements", false) => named_list(
            NameKind::Requirement,
            Item::Definition(DefinitionKind::RequirementAssignment),
        ),
        ("inputs", true) => forms(NameKind::Argument, DefinitionKind::Parameter),
        ("inputs", false) => map(NameKind::Argument, Item::Value),
        ("outputs", _) => map(NameKind::New, Item::Arguments(Function::GetAttribute)),
        ("interfaces", _) => forms(NameKind::Interface, DefinitionKind::Interface),
        ("operations", _) => forms(NameKind::Operation, DefinitionKind::Operation),
        ("notifications", _) => forms(NameKind::Notification, DefinitionKind::Notification),
        ("implementation", _) => form(DefinitionKind::Implementation),
        ("primary", _) => name(NameKind::Artifact),
        ("dependencies", _) => names(NameKind::Artifact),
        ("artifacts", _) => forms(NameKind::New, DefinitionKind::Artifact),
        _ => return None,
    })
}

/// 1.x puts the name of a mapped parameter in a list.
fn mapped(parameter: NameKind, dialect: &Dialect) -> Item {
    if dialect.is_2_0() { Item::Name(parameter) } else { Item::Mapped(parameter) }
}

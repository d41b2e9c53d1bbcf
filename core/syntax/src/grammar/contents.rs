//! What stands under each keyname: the grammar as a table that can be walked from the top.

use toscope_base::TypeKind;

use super::form::Form;
use super::function::Function;
use super::interface::OPERATION_HOSTS;
use super::property::STATUSES;
use super::reader::SCOPES;
use super::shape::{Item, Layout, Shape, Sort, one};
use crate::dialect::{Dialect, Level};

fn name(sort: Sort) -> Shape {
    one(Item::Name(sort))
}

fn names(sort: Sort) -> Shape {
    list(Item::Name(sort))
}

fn form(form: Form) -> Shape {
    one(Item::Form(form))
}

fn list(item: Item) -> Shape {
    Shape { layout: Layout::List, item }
}

fn map(sort: Sort, item: Item) -> Shape {
    Shape { layout: Layout::Map(sort), item }
}

fn forms(sort: Sort, form: Form) -> Shape {
    map(sort, Item::Form(form))
}

fn named_list(sort: Sort, item: Item) -> Shape {
    Shape { layout: Layout::NamedList(sort), item }
}

impl Form {
    /// What a scalar in its place is.
    pub fn short(self) -> Option<Item> {
        Some(Item::Name(match self {
            Self::Import => Sort::File,
            Self::Schema => Sort::Type(TypeKind::Data),
            Self::CapabilityDefinition | Self::RequirementDefinition => {
                Sort::Type(TypeKind::Capability)
            }
            Self::DefinedRelationship => Sort::Type(TypeKind::Relationship),
            Self::RequirementAssignment => Sort::Target { or_type: false },
            Self::AssignedRelationship => Sort::Relationship,
            Self::OperationCall => Sort::CalledOperation,
            Self::WorkflowCall => Sort::Workflow,
            Self::Operation | Self::Notification | Self::Implementation => Sort::Artifact,
            Self::Repository => return Some(Item::Text),
            _ => return None,
        }))
    }

    /// `in_type` tells a definition from an assignment where both have one form.
    pub fn under(self, keyname: &str, in_type: bool, dialect: &Dialect) -> Shape {
        match keyname {
            "description" => Shape::TEXT,
            "metadata" => map(Sort::New, Item::Text),
            "node_filter" | "substitution_filter" if dialect.expressions => Shape::EXPRESSION,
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
            (Self::File, "tosca_definitions_version") => name(Sort::Version),
            (Self::File, "imports") => list(Item::Form(Self::Import)),
            (Self::File, "topology_template" | "service_template") => form(Self::Topology),
            (Self::File, "repositories") => forms(Sort::New, Self::Repository),
            (Self::File, "dsl_definitions") => map(Sort::New, Item::Expression),
            (Self::File | Self::Topology, "functions") => forms(Sort::New, Self::Function),
            (Self::File, _) if let Some(kind) = section => forms(Sort::New, Self::Type(kind)),
            (Self::File, _) => return Self::Topology.in_topology(keyname, dialect),
            (Self::Import, "file" | "url") => name(Sort::File),
            (Self::Import, "profile") => name(Sort::Profile),
            (Self::Import | Self::Artifact, "repository") => name(Sort::Repository),
            (Self::Function, "signatures") => list(Item::Form(Self::Signature)),
            (Self::Signature, "arguments" | "optional_arguments") => list(Item::Form(Self::Schema)),
            (Self::Signature, "result") => form(Self::Schema),
            _ => return None,
        })
    }

    fn in_topology(self, keyname: &str, dialect: &Dialect) -> Option<Shape> {
        Some(match (self, keyname) {
            (Self::Topology, "inputs") => forms(Sort::Input, Self::Parameter),
            (Self::Topology, "outputs") => forms(Sort::Output, Self::Parameter),
            (Self::Topology, "node_templates") => forms(Sort::New, Self::Node),
            (Self::Topology, "relationship_templates") => {
                forms(Sort::New, Self::RelationshipTemplate)
            }
            (Self::Topology, "groups") => forms(Sort::New, Self::Group),
            (Self::Topology, "policies") => named_list(Sort::New, Item::Form(Self::Policy)),
            (Self::Topology, "workflows") => forms(Sort::New, Self::Workflow),
            (Self::Topology, "substitution_mappings") => form(Self::Substitution),
            (Self::Node, "type") | (Self::Substitution, "node_type") => {
                name(Sort::Type(TypeKind::Node))
            }
            (Self::Node, "copy") => name(Sort::Node),
            (Self::Node, "directives") => names(Sort::Directive),
            (Self::RelationshipTemplate, "type") => name(Sort::Type(TypeKind::Relationship)),
            (Self::RelationshipTemplate, "copy") => name(Sort::RelationshipTemplate),
            (Self::RequirementAssignment, "node") => name(Sort::Target { or_type: true }),
            (Self::RequirementAssignment, "capability") => name(Sort::TargetCapability),
            (Self::RequirementAssignment, "relationship") => form(Self::AssignedRelationship),
            (Self::RequirementAssignment, "allocation") => map(Sort::New, Item::Expression),
            (Self::AssignedRelationship, "type") => name(Sort::Relationship),
            (Self::NodeFilter | Self::CapabilityFilter, "properties") => {
                named_list(Sort::Property, Item::Constraint)
            }
            (Self::NodeFilter, "capabilities") => {
                named_list(Sort::Capability, Item::Form(Self::CapabilityFilter))
            }
            (Self::Group, "type") => name(Sort::Type(TypeKind::Group)),
            (Self::Policy, "type") => name(Sort::Type(TypeKind::Policy)),
            (Self::Group, "members") => names(Sort::Node),
            (Self::Policy, "targets") => names(Sort::NodeOrGroup),
            (Self::Substitution, "properties") => map(Sort::Property, mapped(Sort::Input, dialect)),
            (Self::Substitution, "attributes") => {
                map(Sort::Attribute, mapped(Sort::Output, dialect))
            }
            (Self::Substitution, "capabilities") => {
                map(Sort::Capability, Item::Mapped(Sort::Capability))
            }
            (Self::Substitution, "requirements") if dialect.level >= Level::V2_0 => {
                named_list(Sort::Requirement, Item::Mapped(Sort::Requirement))
            }
            (Self::Substitution, "requirements") => {
                map(Sort::Requirement, Item::Mapped(Sort::Requirement))
            }
            (Self::Substitution, "interfaces") => map(Sort::Interface, Item::MappedInterface),
            _ => return None,
        })
    }

    /// Workflows and triggers.
    fn in_process(self, keyname: &str, dialect: &Dialect) -> Option<Shape> {
        Some(match (self, keyname) {
            (Self::Workflow, "inputs") => forms(Sort::New, Self::Parameter),
            (Self::Workflow, "steps") => forms(Sort::New, Self::Step),
            (Self::Workflow, "preconditions") => list(Item::Form(Self::Precondition)),
            (Self::Workflow, "precondition") => Shape::EXPRESSION,
            (Self::Step | Self::Precondition, "target" | "node") => name(Sort::NodeOrGroup),
            (Self::Step | Self::Precondition, "target_relationship") => name(Sort::Requirement),
            (Self::Step, "filter") if dialect.expressions => list(Item::Expression),
            (Self::Step, "filter") | (Self::Precondition, "condition") => {
                named_list(Sort::Attribute, Item::Constraint)
            }
            (Self::Step, "activities") | (Self::Trigger, "action") => {
                list(Item::Form(Self::Activity))
            }
            (Self::Step, "on_success" | "on_failure" | "on-success") => names(Sort::Step),
            (Self::Activity, "call_operation") => form(Self::OperationCall),
            (Self::Activity, "inline") => form(Self::WorkflowCall),
            (Self::Activity, "set_state") => name(Sort::State),
            (Self::OperationCall, "operation") => name(Sort::CalledOperation),
            (Self::WorkflowCall, "workflow") => name(Sort::Workflow),
            (Self::OperationCall | Self::WorkflowCall, "inputs") => {
                map(Sort::Argument, Item::Value)
            }
            (_, "triggers") => forms(Sort::New, Self::Trigger),
            (Self::Trigger, "target_filter") => form(Self::TargetFilter),
            (Self::Trigger, "condition") if dialect.expressions => Shape::EXPRESSION,
            (Self::Trigger, "condition") => form(Self::TriggerCondition),
            (Self::TargetFilter, "node") => name(Sort::NodeOrType),
            (Self::TargetFilter, "requirement") => name(Sort::Requirement),
            (Self::TargetFilter, "capability") => name(Sort::Capability),
            _ => return None,
        })
    }

    fn in_definition(self, keyname: &str) -> Option<Shape> {
        let of_kind = |kind| name(Sort::Type(kind));
        Some(match (self, keyname) {
            (Self::Type(kind), "derived_from") => name(Sort::Parent(kind)),
            (Self::Type(kind), "members" | "targets" | "valid_target_types" | "valid_targets") => {
                names(Sort::ValidType(kind))
            }
            (Self::CapabilityDefinition, "type") => of_kind(TypeKind::Capability),
            (Self::RequirementDefinition, "capability" | "type") => of_kind(TypeKind::Capability),
            (Self::RequirementDefinition, "node") => of_kind(TypeKind::Node),
            (Self::RequirementDefinition, "relationship") => form(Self::DefinedRelationship),
            (Self::DefinedRelationship, "type") => of_kind(TypeKind::Relationship),
            (Self::Interface, "type") => of_kind(TypeKind::Interface),
            (Self::Artifact, "type") => of_kind(TypeKind::Artifact),
            (Self::Artifact, "properties") => map(Sort::Property, Item::Value),
            (Self::Property | Self::Attribute | Self::Parameter | Self::Schema, "type")
            | (_, "data_type") => of_kind(TypeKind::Data),
            (_, "default" | "value") => one(Item::Value),
            (_, "constraints") => list(Item::Constraint),
            (_, "entry_schema" | "key_schema") => form(Self::Schema),
            (_, "validation" | "count") => Shape::EXPRESSION,
            (_, "mapping") => one(Item::Arguments(Function::GetAttribute)),
            (_, "required" | "optional" | "variadic" | "abstract") => name(Sort::BOOLEAN),
            (_, "status") => name(Sort::Among(STATUSES)),
            (_, "directives") => names(Sort::Among(SCOPES)),
            (_, "operation_host") => name(Sort::Among(OPERATION_HOSTS)),
            (_, "valid_source_types" | "valid_source_node_types" | "valid_target_node_types") => {
                names(Sort::Type(TypeKind::Node))
            }
            (_, "valid_capability_types") => names(Sort::Type(TypeKind::Capability)),
            (_, "valid_relationship_types") => names(Sort::Type(TypeKind::Relationship)),
            (_, "units" | "prefixes") => map(Sort::New, Item::Text),
            _ => return None,
        })
    }
}

/// The sections that types define and templates assign.
fn members(keyname: &str, in_type: bool) -> Option<Shape> {
    Some(match (keyname, in_type) {
        ("properties", true) => forms(Sort::Property, Form::Property),
        ("properties", false) => map(Sort::Property, Item::Value),
        ("attributes", true) => forms(Sort::Attribute, Form::Attribute),
        ("attributes", false) => map(Sort::Attribute, Item::Value),
        ("capabilities", true) => forms(Sort::Capability, Form::CapabilityDefinition),
        ("capabilities", false) => forms(Sort::Capability, Form::CapabilityAssignment),
        ("requirements", true) => {
            named_list(Sort::Requirement, Item::Form(Form::RequirementDefinition))
        }
        ("requirements", false) => {
            named_list(Sort::Requirement, Item::Form(Form::RequirementAssignment))
        }
        ("inputs", true) => forms(Sort::Argument, Form::Parameter),
        ("inputs", false) => map(Sort::Argument, Item::Value),
        ("outputs", _) => map(Sort::New, Item::Arguments(Function::GetAttribute)),
        ("interfaces", _) => forms(Sort::Interface, Form::Interface),
        ("operations", _) => forms(Sort::Operation, Form::Operation),
        ("notifications", _) => forms(Sort::Notification, Form::Notification),
        ("implementation", _) => form(Form::Implementation),
        ("primary", _) => name(Sort::Artifact),
        ("dependencies", _) => names(Sort::Artifact),
        ("artifacts", _) => forms(Sort::New, Form::Artifact),
        _ => return None,
    })
}

/// 1.x puts the name of a mapped parameter in a list.
fn mapped(parameter: Sort, dialect: &Dialect) -> Item {
    if dialect.level >= Level::V2_0 { Item::Name(parameter) } else { Item::Mapped(parameter) }
}

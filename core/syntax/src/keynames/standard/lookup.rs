//! Finds the table of a kind of definition.

use toscope_base::TypeKind;

use super::{docs, file, interfaces, members, policies, topology, types, workflows};
use crate::keynames::kind::DefinitionKind;
use crate::keynames::row::Availability::Since;
use crate::keynames::row::V2Status::Kept;
use crate::keynames::row::{Keyname, row};
use crate::keynames::shape::Item;
use crate::keynames::shapes::{TEXT, TEXT_MAP};
use crate::keynames::table::{KeynameTable, table};
use crate::standard_version::StandardVersion::V2_0;

/// 2.0, Common Keynames: a definition may have these even where its table lacks them.
pub(crate) static IN_EVERY_DEFINITION: [Keyname; 2] = [
    row("description", Since(V2_0), Kept, TEXT, docs::DESCRIPTION),
    row("metadata", Since(V2_0), Kept, TEXT_MAP, docs::METADATA),
];

static WITHOUT_KEYNAMES: KeynameTable = table("a definition", &[]);

impl DefinitionKind {
    pub(crate) fn table(self) -> &'static KeynameTable {
        match self {
            Self::Vendor(_) => &WITHOUT_KEYNAMES,
            Self::File => &file::FILE,
            Self::Import => &file::IMPORT,
            Self::Repository => &file::REPOSITORY,
            Self::Function => &file::FUNCTION,
            Self::Signature => &file::SIGNATURE,
            Self::Type(TypeKind::Data) => &types::DATA_TYPE,
            Self::Type(TypeKind::Artifact) => &types::ARTIFACT_TYPE,
            Self::Type(TypeKind::Capability) => &types::CAPABILITY_TYPE,
            Self::Type(TypeKind::Interface) => &types::INTERFACE_TYPE,
            Self::Type(TypeKind::Relationship) => &types::RELATIONSHIP_TYPE,
            Self::Type(TypeKind::Node) => &types::NODE_TYPE,
            Self::Type(TypeKind::Group) => &types::GROUP_TYPE,
            Self::Type(TypeKind::Policy) => &types::POLICY_TYPE,
            Self::Property => &members::PROPERTY,
            Self::Attribute => &members::ATTRIBUTE,
            Self::Parameter => &members::PARAMETER,
            Self::Schema => &members::SCHEMA,
            Self::CapabilityDefinition => &members::CAPABILITY_DEFINITION,
            Self::RequirementDefinition => &members::REQUIREMENT_DEFINITION,
            Self::DefinedRelationship => &members::DEFINED_RELATIONSHIP,
            Self::Artifact => &members::ARTIFACT,
            Self::Annotation => &members::ANNOTATION,
            Self::Interface => &interfaces::INTERFACE,
            Self::Operation => &interfaces::OPERATION,
            Self::Notification => &interfaces::NOTIFICATION,
            Self::Implementation => &interfaces::IMPLEMENTATION,
            Self::Topology => &topology::TOPOLOGY,
            Self::Node => &topology::NODE,
            Self::RelationshipTemplate => &topology::RELATIONSHIP_TEMPLATE,
            Self::CapabilityAssignment => &topology::CAPABILITY_ASSIGNMENT,
            Self::RequirementAssignment => &topology::REQUIREMENT_ASSIGNMENT,
            Self::AssignedRelationship => &topology::ASSIGNED_RELATIONSHIP,
            Self::NodeFilter => &topology::NODE_FILTER,
            Self::CapabilityFilter => &topology::CAPABILITY_FILTER,
            Self::Substitution => &topology::SUBSTITUTION,
            Self::MemberMapping => &topology::MEMBER_MAPPING,
            Self::Group => &policies::GROUP,
            Self::Policy => &policies::POLICY,
            Self::Trigger => &policies::TRIGGER,
            Self::TargetFilter => &policies::TARGET_FILTER,
            Self::TriggerCondition => &policies::TRIGGER_CONDITION,
            Self::Workflow => &workflows::WORKFLOW,
            Self::Precondition => &workflows::PRECONDITION,
            Self::Step => &workflows::STEP,
            Self::Activity => &workflows::ACTIVITY,
            Self::OperationCall => &workflows::OPERATION_CALL,
            Self::WorkflowCall => &workflows::WORKFLOW_CALL,
        }
    }

    /// What a scalar in its place is, if it has a short form.
    pub fn short_form(self) -> Option<Item> {
        self.table().short_form
    }
}

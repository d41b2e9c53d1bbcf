//! The kinds of map that have keynames, for an editor to ask about.

use toscope_base::TypeKind;

use super::keynames::{Keynames, Standing};
use super::{
    artifact, capability, filter, import, interface, policy, property, requirement, service,
    signature, substitution, template, workflow,
};
use crate::dialect::Dialect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    File,
    Import,
    Repository,
    Function,
    Signature,
    Type(TypeKind),
    Property,
    Attribute,
    Parameter,
    Schema,
    CapabilityDefinition,
    RequirementDefinition,
    DefinedRelationship,
    Interface,
    Operation,
    Notification,
    Implementation,
    Artifact,
    Topology,
    Node,
    RelationshipTemplate,
    CapabilityAssignment,
    RequirementAssignment,
    AssignedRelationship,
    NodeFilter,
    CapabilityFilter,
    Group,
    Policy,
    Trigger,
    TargetFilter,
    TriggerCondition,
    Workflow,
    Precondition,
    Step,
    Activity,
    OperationCall,
    WorkflowCall,
    Substitution,
}

impl DefinitionKind {
    /// Those that a new text should use, in the order in which they are usually written.
    pub fn keynames(self, dialect: &Dialect) -> Vec<&'static str> {
        let mut names: Vec<_> = self.table().standard(dialect).collect();
        if self == Self::File && dialect.bare_topology {
            names.retain(|name| *name != dialect.topology_keyname());
            names.extend(["inputs", "node_templates", "outputs"]);
        }
        if dialect.draft_forms {
            let drafts =
                self.table().keys.iter().filter(|key| matches!(key.standing, Standing::Draft));
            names.extend(drafts.map(|key| key.name));
        }
        // 2.0, Common Keynames. The other forms are parts of a definition, and not definitions.
        let is_definition = names.contains(&"description") || self == Self::RequirementDefinition;
        if dialect.is_2_0() && is_definition {
            let lacking =
                ["description", "metadata"].map(|it| Some(it).filter(|it| !names.contains(it)));
            names.extend(lacking.into_iter().flatten());
        }
        names
    }

    /// Whether the dialect reads it at all, if only as a deprecated form or a tool's habit.
    pub fn has(self, keyname: &str, dialect: &Dialect) -> bool {
        self.table().has(keyname, dialect) || self.keynames(dialect).contains(&keyname)
    }

    /// With its article: "a node template".
    pub fn what(self, dialect: &Dialect) -> &'static str {
        self.table().what(dialect)
    }

    fn table(self) -> &'static Keynames {
        match self {
            Self::File => &service::SERVICE,
            Self::Import => &import::IMPORT,
            Self::Repository => &import::REPOSITORY,
            Self::Function => &signature::FUNCTION,
            Self::Signature => &signature::SIGNATURE,
            Self::Type(kind) => super::types::type_keynames(kind),
            Self::Property => &property::PROPERTY,
            Self::Attribute => &property::ATTRIBUTE,
            Self::Parameter => &property::PARAMETER,
            Self::Schema => &property::SCHEMA,
            Self::CapabilityDefinition => &capability::DEFINITION,
            Self::RequirementDefinition => &requirement::DEFINITION,
            Self::DefinedRelationship => &requirement::DEFINED_RELATIONSHIP,
            Self::Interface => &interface::INTERFACE,
            Self::Operation => &interface::OPERATION,
            Self::Notification => &interface::NOTIFICATION,
            Self::Implementation => &interface::IMPLEMENTATION,
            Self::Artifact => &artifact::ARTIFACT,
            Self::Topology => &template::TOPOLOGY,
            Self::Node => &template::NODE,
            Self::RelationshipTemplate => &template::RELATIONSHIP,
            Self::CapabilityAssignment => &capability::ASSIGNMENT,
            Self::RequirementAssignment => &requirement::ASSIGNMENT,
            Self::AssignedRelationship => &requirement::ASSIGNED_RELATIONSHIP,
            Self::NodeFilter => &filter::NODE_FILTER,
            Self::CapabilityFilter => &filter::CAPABILITY_FILTER,
            Self::Group => &policy::GROUP,
            Self::Policy => &policy::POLICY,
            Self::Trigger => &policy::TRIGGER,
            Self::TargetFilter => &policy::EVENT_FILTER,
            Self::TriggerCondition => &policy::CONDITION,
            Self::Workflow => &workflow::WORKFLOW,
            Self::Precondition => &workflow::PRECONDITION,
            Self::Step => &workflow::STEP,
            Self::Activity => &workflow::ACTIVITY,
            Self::OperationCall => &workflow::OPERATION_CALL,
            Self::WorkflowCall => &workflow::WORKFLOW_CALL,
            Self::Substitution => &substitution::SUBSTITUTION,
        }
    }
}

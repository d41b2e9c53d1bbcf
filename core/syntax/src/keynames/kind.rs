//! The kinds of map that have keynames.

use toscope_base::TypeKind;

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
    /// The long form of a mapped capability or requirement.
    MemberMapping,
    /// Only a vendor's keyname leads to it.
    Annotation,
    /// A map that only a vendor has, by what messages call it: "a plugin".
    Vendor(&'static str),
}

impl DefinitionKind {
    /// The eight kinds of type.
    pub const TYPES: [Self; 8] = [
        Self::Type(TypeKind::Data),
        Self::Type(TypeKind::Artifact),
        Self::Type(TypeKind::Capability),
        Self::Type(TypeKind::Interface),
        Self::Type(TypeKind::Relationship),
        Self::Type(TypeKind::Node),
        Self::Type(TypeKind::Group),
        Self::Type(TypeKind::Policy),
    ];
}

//! What a picker offers, as plain data.

use serde::{Deserialize, Serialize};
use toscope_base::{ItemKind, ItemPath, TypeKind};
use toscope_edit::{Detail, ImportName, MappedMember};
use toscope_model::NewValue;
use toscope_syntax::grammar::Operator;

use super::new_type::constraint_words;

/// What is to be picked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PickerKind {
    /// A call for an input, a property or an attribute, to stand there.
    Call(ItemPath),
    Type(ItemPath),
    /// A new member of this group, or a new target of this policy.
    Member(ItemPath),
    /// A group or a policy for this node to join.
    Membership(String),
    /// The type of a new input.
    Input,
    /// The value of a new output.
    Output,
    Group,
    Policy,
    /// The first member of a new group of a Cloudify blueprint.
    FirstMember,
    /// The group that a new policy of a Cloudify blueprint scales.
    ScaledGroup,
    /// The type of a new artifact of this node.
    Artifact(String),
    /// The parent of a new type, which also settles its kind.
    Parent,
    /// The file for a new type with this parent.
    TypeFile(TypeKind, String),
    /// The type of a new member of this kind, for this type or definition in one.
    NewMember(ItemPath, ItemKind),
    /// A member of this kind for this definition in a type to refine.
    Refinement(ItemPath, ItemKind),
    /// The operator of a new constraint.
    Constraint(ItemPath),
    Workflow(WorkflowPick),
    Template(TemplatePick),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WorkflowPick {
    /// A generated workflow, or an empty one with the name that is typed.
    New,
    /// Of this step.
    Target(ItemPath),
    /// The `operation_host` of this step, which acts on a relationship.
    Host(ItemPath),
    /// A further one for this step, or another in the place of this activity.
    Activity(ItemPath),
    /// For this `on_success` or `on_failure`, or for this link.
    NextStep(ItemPath),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TemplatePick {
    /// The host fills in the paths of the project's files.
    Import {
        files: Vec<String>,
    },
    /// The URL of a new one.
    Repository,
    RepositoryOf(ImportName),
    /// The one that the topology stands in for.
    NodeType,
    /// A member of that type under this keyname, with what it is mapped to.
    Mapping {
        section: String,
    },
    TargetOf(MappedMember),
}

/// A way to add something: an answer to `prompt`, if there is one, and then a pick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AddButton {
    pub label: String,
    pub prompt: Option<String>,
    pub kind: PickerKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PickerOption {
    pub label: String,
    /// In a word or two, such as `input, integer`.
    pub kind: String,
    pub description: Option<String>,
    /// What picking it does.
    pub action: Detail,
}

/// The best of those that match a search.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PickerOptions {
    pub best: Vec<PickerOption>,
    /// How many match in all.
    pub count: usize,
}

impl AddButton {
    pub fn new(kind: PickerKind) -> Self {
        let (label, prompt) = match &kind {
            PickerKind::NewMember(_, of) => {
                let asked = if *of == ItemKind::Artifact { "File" } else { "Name" };
                let prompt = Some(format!("{asked} of the {of}"));
                return Self { label: format!("Add {of}"), prompt, kind };
            }
            PickerKind::Refinement(_, ItemKind::Attribute) => ("Refine an attribute", None),
            PickerKind::Refinement(..) => ("Refine a property", None),
            PickerKind::Constraint(_) => ("Add constraint", None),
            PickerKind::Parent | PickerKind::TypeFile(..) => ("Add type", Some("Name of the type")),
            PickerKind::Member(item) if item.kind() == Some(ItemKind::Policy) => {
                ("Add target", None)
            }
            PickerKind::Member(_) => ("Add member", None),
            PickerKind::Membership(_) => ("Add to a group or policy", None),
            PickerKind::Input => ("Add input", Some("Name of the input")),
            PickerKind::Output => ("Add output", Some("Name of the output")),
            PickerKind::Group | PickerKind::FirstMember => ("Add group", Some("Name of the group")),
            PickerKind::Policy | PickerKind::ScaledGroup => {
                ("Add policy", Some("Name of the policy"))
            }
            PickerKind::Artifact(_) => ("Add artifact", Some("File of the artifact")),
            PickerKind::Workflow(WorkflowPick::New) => ("Add workflow", None),
            PickerKind::Workflow(WorkflowPick::Target(_)) => ("Choose a target", None),
            PickerKind::Workflow(WorkflowPick::Activity(_)) => ("Add activity", None),
            PickerKind::Workflow(WorkflowPick::NextStep(_)) => ("Link a step", None),
            PickerKind::Template(TemplatePick::Import { .. }) => ("Add import", None),
            PickerKind::Template(TemplatePick::Repository) => {
                ("Add repository", Some("Name of the repository"))
            }
            PickerKind::Template(TemplatePick::NodeType) => ("Stand in for a node type", None),
            PickerKind::Template(TemplatePick::Mapping { .. }) => ("Add mapping", None),
            PickerKind::Call(_)
            | PickerKind::Type(_)
            | PickerKind::Workflow(_)
            | PickerKind::Template(_) => ("Choose", None),
        };
        Self { label: label.into(), prompt: prompt.map(Into::into), kind }
    }
}

impl PickerKind {
    /// What the search box says.
    pub fn placeholder(&self) -> &'static str {
        match self {
            Self::Call(_) | Self::Output => "Find an input or a property",
            Self::Member(item) if item.kind() == Some(ItemKind::Policy) => "Find a node or a group",
            Self::Member(_) | Self::FirstMember => "Find a node",
            Self::ScaledGroup => "Find a group",
            Self::Membership(_) => "Find a group or a policy",
            Self::Parent => "Find a parent",
            Self::TypeFile(..) => "Find a file",
            Self::Refinement(..) => "Find a member",
            Self::Constraint(_) => "Find a constraint",
            Self::Workflow(WorkflowPick::New) => "Choose one, or type a name",
            Self::Workflow(WorkflowPick::Target(_)) => "Find a node, a group or a relationship",
            Self::Workflow(WorkflowPick::Host(_)) => "Find where it runs",
            Self::Workflow(WorkflowPick::Activity(_)) => "Find an operation or a state",
            Self::Workflow(WorkflowPick::NextStep(_)) => "Find a step",
            Self::Template(TemplatePick::Import { .. }) => "Find a file, or type a path or a URL",
            Self::Template(TemplatePick::Repository) => "Type the URL",
            Self::Template(TemplatePick::RepositoryOf(_)) => "Find a repository",
            Self::Template(TemplatePick::Mapping { .. } | TemplatePick::TargetOf(_)) => {
                "Find a mapping"
            }
            _ => "Find a type",
        }
    }

    /// What is said while nothing is typed and nothing is offered.
    pub fn advice(&self) -> &'static str {
        match self {
            Self::Workflow(WorkflowPick::NextStep(_)) => {
                "Every other step is linked already, or comes before this one."
            }
            Self::Template(TemplatePick::Import { .. } | TemplatePick::Repository) => {
                "Enter to add it, Esc to cancel"
            }
            Self::Template(TemplatePick::Mapping { section }) if section == "attributes" => {
                "No output fits. Add one on the Outputs tab."
            }
            Self::Template(TemplatePick::Mapping { section }) if section == "interfaces" => {
                "An operation is mapped to a workflow. Add one first."
            }
            Self::Template(TemplatePick::Mapping { .. }) => {
                "Nothing in the topology fits what is left to map."
            }
            _ => "There is nothing to choose from.",
        }
    }

    /// Whether its option is taken without asking, if it has just one.
    pub fn takes_only_option(&self) -> bool {
        matches!(
            self,
            Self::TypeFile(..) | Self::NewMember(_, ItemKind::Operation | ItemKind::Artifact)
        )
    }
}

/// What is still to be asked before an option is carried out.
pub enum FollowUp {
    /// With the answer to its prompt.
    Pick(PickerKind, String),
    /// The prompt for the text that [`Detail::with_answer`] takes.
    Ask(&'static str),
}

impl FollowUp {
    pub fn of(action: &Detail) -> Option<Self> {
        match action {
            Detail::Create { item, value: NewValue::Text(parent) } if item.file().is_none() => {
                let (ItemKind::Type(kind), name) = item.as_top_level()? else { return None };
                Some(Self::Pick(PickerKind::TypeFile(kind, parent.clone()), name.into()))
            }
            Detail::Constrain { operator, operand, .. } if operand.is_empty() => {
                Some(Self::Ask(constraint_words(Operator::named(operator)?).1))
            }
            _ => None,
        }
    }
}

impl PickerOption {
    pub(crate) fn new(label: &str, kind: &str, action: Detail) -> Self {
        Self { label: label.into(), kind: kind.into(), description: None, action }
    }

    /// For the text of the search itself. In quotes it is no exact match, and so comes last.
    pub(crate) fn typed(text: &str, kind: &str, action: Detail) -> Self {
        Self::new(&format!("“{text}”"), kind, action)
    }
}

//! The inspector's form for an item, as plain data.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_edit::Detail;
use toscope_model::family::NodeFamily;

use super::field::Field;
use super::orchestration::{Deployment, Matching, Substitutes};
use super::picker::{AddButton, PickerKind};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Form {
    pub path: ItemPath,
    /// False for what is only shown, such as a built-in type or a part of a fragment's parent.
    pub is_editable: bool,
    /// Its name; for a relationship, that of the requirement.
    pub title: String,
    /// `None` for a relationship and a step.
    pub family: Option<NodeFamily>,
    /// Its type, then that type's ancestors. Only the written name when the type is unknown.
    pub types: Vec<TypeLabel>,
    /// The template's own description, or else its type's.
    pub description: Option<String>,
    /// For a type: the file that defines it, or why it cannot be changed. Names stand in backticks.
    pub note: Option<String>,
    /// Its own properties first, even when there are none; then each capability that has any.
    pub sections: Vec<Section>,
    /// Whether `sections` have too many fields to show them all at once.
    pub is_big: bool,
    /// What is set less often: interfaces, artifacts and the definition.
    pub details: Vec<Section>,
    pub listings: Vec<Listing>,
    /// For a node, its requirements: those assigned, then the others. For a relationship, its
    /// two ends, labelled `source` and `target`.
    pub links: Vec<Link>,
    /// The relationships that end at this node.
    pub used_by: Vec<Link>,
    /// For a relationship that names no node template.
    pub matching: Option<Matching>,
    /// For a node.
    pub deployment: Option<Deployment>,
    /// All nodes that depend on this one, directly or through others, in the file's order.
    pub dependents: Vec<String>,
    /// For a node that is to be substituted.
    pub substitutes: Option<Substitutes>,
    /// Its problems that belong to no field, as indices into the analysis's diagnostics.
    pub problems: Vec<usize>,
}

/// The form of what cannot be selected: the template itself, an input or an output.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DefinitionForm {
    pub fields: Vec<Field>,
    pub listings: Vec<Listing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TypeLabel {
    pub full: String,
    pub short: String,
    /// `None` for a type that has no definition.
    pub path: Option<ItemPath>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    pub kind: SectionKind,
    /// Those that the type defines, then any that are assigned without a definition.
    pub fields: Vec<Field>,
    pub add_button: Option<AddButton>,
    /// The members that a type has without defining them.
    pub inherited: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SectionKind {
    Properties,
    Capability(String),
    Interface(String),
    Artifacts,
    /// The type, the description and the metadata.
    Definition,
    /// The keynames of a type, or its members of one kind, under this caption.
    OfType(String),
}

/// Rows under a caption, such as a group's members or a type's capabilities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub caption: String,
    pub rows: Vec<Row>,
    pub add_button: Option<AddButton>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub name: NameLink,
    /// Such as its type.
    pub detail: Option<NameLink>,
    /// For a member of a type: the ancestor that first has it, then the last that refines it.
    pub origins: Vec<NameLink>,
    /// Names stand in backticks.
    pub note: Option<String>,
    pub removal: Option<Detail>,
    /// Defines an inherited member again in the type.
    pub refinement: Option<Detail>,
    /// What else can be done to it.
    pub actions: Vec<RowAction>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RowAction {
    pub label: String,
    pub kind: RowActionKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RowActionKind {
    Make(Detail),
    Pick(PickerKind),
    /// The answer goes into `action`, by [`Detail::with_answer`].
    Ask {
        prompt: String,
        suggested: String,
        action: Detail,
    },
}

/// A name, which may lead to what it names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NameLink {
    pub text: String,
    pub path: Option<ItemPath>,
}

/// A row that leads to other parts of the topology.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// The name of the requirement.
    pub label: String,
    /// The node template at the other end, if there is one.
    pub node: Option<String>,
    /// The short name of the relationship type, or what an open requirement asks for.
    pub detail: String,
    /// Whether it is mandatory and has no assignment.
    pub is_unfulfilled: bool,
    /// Whether its target was found by matching, not named.
    pub matched: bool,
    /// False in a Cloudify blueprint, whose nodes have relationships and no requirements.
    pub is_requirement: bool,
    /// `None` for a requirement that is not assigned.
    pub relationship: Option<ItemPath>,
}

impl Form {
    pub(crate) fn new(path: ItemPath, title: &str) -> Self {
        Form {
            path,
            is_editable: false,
            title: title.into(),
            family: None,
            types: Vec::new(),
            description: None,
            note: None,
            sections: Vec::new(),
            is_big: false,
            details: Vec::new(),
            listings: Vec::new(),
            links: Vec::new(),
            used_by: Vec::new(),
            matching: None,
            deployment: None,
            dependents: Vec::new(),
            substitutes: None,
            problems: Vec::new(),
        }
    }
}

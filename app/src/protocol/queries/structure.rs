//! What editing on the diagram asks.

use serde::{Deserialize, Serialize};
use toscope_base::TypeKind;
use toscope_edit::TargetQuery;

/// The node types that can be added, and which of them `host` could host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Palette {
    pub host: Option<String>,
}

/// Which nodes would do as a target, and why the others would not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidates(pub TargetQuery);

/// Free names for duplicates of these nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DuplicateNames(pub Vec<String>);

/// What a new type may derive from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParentTypes;

/// The files that could define a type with this parent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TypeFiles {
    pub kind: TypeKind,
    pub parent: String,
}

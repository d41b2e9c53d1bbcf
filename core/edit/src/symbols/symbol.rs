//! Names a definition in terms that stay valid while the text around it changes.

use std::fmt;

use serde::{Deserialize, Serialize};
use toscope_base::TypeKind;
use toscope_base::selection::Selection;

/// Something that a file gives a name to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    pub kind: SymbolKind,
    pub name: String,
    /// Of a step, or of a workflow's own input.
    pub workflow: Option<String>,
    /// The path of the file that defines it. `None` is the entry file, and for a type the first
    /// file that has one of this name.
    pub file: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SymbolKind {
    Node,
    RelationshipTemplate,
    Input,
    Output,
    Group,
    Policy,
    Workflow,
    Step,
    Type(TypeKind),
}

impl Symbol {
    pub fn new(kind: SymbolKind, name: impl Into<String>) -> Self {
        Self { kind, name: name.into(), workflow: None, file: None }
    }

    pub fn node(name: impl Into<String>) -> Self {
        Self::new(SymbolKind::Node, name)
    }

    /// `None` for a relationship, which has no name of its own.
    pub fn selected(selection: &Selection) -> Option<Self> {
        Some(match selection {
            Selection::Node { name } => Self::node(name),
            Selection::Group { name } => Self::new(SymbolKind::Group, name),
            Selection::Policy { name } => Self::new(SymbolKind::Policy, name),
            Selection::Type { kind, name } => Self::new(SymbolKind::Type(*kind), name),
            Selection::Step { workflow, name } => {
                Self { workflow: Some(workflow.clone()), ..Self::new(SymbolKind::Step, name) }
            }
            _ => return None,
        })
    }
}

/// "node template".
impl fmt::Display for SymbolKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Node => "node template",
            Self::RelationshipTemplate => "relationship template",
            Self::Input => "input",
            Self::Output => "output",
            Self::Group => "group",
            Self::Policy => "policy",
            Self::Workflow => "workflow",
            Self::Step => "step",
            Self::Type(kind) => return kind.fmt(f),
        })
    }
}

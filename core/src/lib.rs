#![doc = include_str!("../README.md")]

mod analysis;
mod archive;
mod checks;
mod diagnostic;
mod diagram;
mod dialect;
mod edit;
mod encoding;
mod grammar;
mod ide;
mod limits;
mod selection;
mod sort;
mod source;
mod symbols;
mod topology;
mod types;
mod value;
mod workspace;
mod yaml;

pub use analysis::Analysis;
pub use archive::Archive;
pub use diagnostic::{Diagnostic, Fix, Hint, PropertyPath, Rule, Severity};
pub use diagram::{
    Collapse, Diagram, Direction, LayoutError, Scene, SvgOptions, Theme, View, ViewOptions,
};
pub use edit::{Answer, Connection, Edit, Intent, NewNode, NewValue, Refusal, Rename, Structure};
pub use encoding::Encoding;
pub use selection::{PropertyOwner, Selection, WhichAssignment};
pub use source::{FileId, Patch, Position, SourceFile, Span};
pub use workspace::{Supply, Workspace};

// For toscope's own hosts. What is hidden may change in any release.
#[doc(hidden)]
pub use {
    archive::EntryFaults,
    archive::digests::{Reading, Renewal, Renewed, Unread},
    diagnostic::{HIDDEN, credentials_in, displayed, is_bidi_control, without_credentials},
    diagram::*,
    edit::*,
    grammar::TypeKind,
    ide::*,
    symbols::{Symbol, SymbolKind},
    topology::DeploymentStage,
    workspace::FileStates,
};

#![doc = include_str!("../README.md")]

mod analysis;
mod workspace;

pub use analysis::Analysis;
pub use toscope_base::diagnostic::{Diagnostic, Fix, Hint, PropertyPath, Rule, Severity};
pub use toscope_base::selection::{PropertyOwner, Selection, WhichAssignment};
pub use toscope_base::source::{FileId, Patch, Position, SourceFile, Span};
pub use toscope_diagram::{Collapse, Diagram, Scene, SvgOptions, Theme, View, ViewOptions};
pub use toscope_edit::{Answer, Connection, Edit, Intent, NewNode, Refusal, Rename, Structure};
pub use toscope_layout::{Direction, LayoutError};
pub use toscope_model::NewValue;
pub use toscope_model::archive::Archive;
pub use toscope_model::encoding::Encoding;
pub use toscope_model::workspace::Supply;
pub use workspace::Workspace;

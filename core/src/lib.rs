#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod analysis;
mod archive;
mod diagram;
mod diff;
mod document;
mod graph;
pub mod model;
mod profile;
mod topologies;
mod upgrade;
mod workspace;

pub use analysis::Analysis;
pub use archive::Archive;
pub use diagram::{Diagram, Scene, SvgOptions};
pub use diff::{Change, ChangeKind, Diff, Gap, Place, Project, Revert, Side};
pub use document::Document;
pub use profile::Profile;
pub use topologies::TopologyFile;
pub use toscope_base::diagnostic::{Diagnostic, Fix, Hint, Rule, Severity};
pub use toscope_base::source::{FileId, Patch, Position, SourceFile, Span};
pub use toscope_base::{ItemKind, ItemPath, Segment, TypeKind};
pub use toscope_check::UnknownTopology;
pub use toscope_diagram::{AspectRatio, Bundling, Collapse, Theme, TypeSet, View, ViewOptions};
pub use toscope_edit::{
    Answer, Connection, Detail, Edit, FixedFile, ImportName, Intent, ManualStep, MappedMember,
    NewActivity, NewNode, NewPort, NewStep, Refusal, RefusedFile, Rename, StepTarget, Structure,
    TemplateChange, Upgrade, UpgradeHost, UpgradeTarget, WorkflowChange,
};
pub use toscope_layout::{Direction, LayoutError};
pub use toscope_model::NewValue;
pub use toscope_model::encoding::Encoding;
pub use toscope_model::topology::Lifecycle;
pub use toscope_model::workspace::Supply;
pub use workspace::Workspace;

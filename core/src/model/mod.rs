//! Typed, read-only views of what an [`Analysis`](crate::Analysis) found the files to mean.
//!
//! Start from [`Analysis::topology`](crate::Analysis::topology) or
//! [`Analysis::types`](crate::Analysis::types). A view borrows its analysis. It is the same for
//! every dialect and every short form, with inheritance, `copy` and matching worked out.
//!
//! Each view has two places: its `span` says where it stands in the text, and its `path` names it
//! in terms that survive an edit.
//!
//! ```
//! use toscope_core::{ItemPath, Workspace};
//!
//! let text = "
//! tosca_definitions_version: tosca_simple_yaml_1_3
//! topology_template:
//!   inputs:
//!     port: { type: integer, default: 5432 }
//!   node_templates:
//!     vm: { type: Compute }
//!     db:
//!       type: DBMS
//!       properties: { port: { get_input: port } }
//!       requirements: [host: vm]
//! ";
//! let mut workspace = Workspace::new();
//! workspace.set_file("service.yaml", text.into());
//! let analysis = workspace.analyze("service.yaml");
//!
//! let db = analysis.topology().node("db").unwrap();
//! assert_eq!(db.type_name(), "tosca.nodes.DBMS");
//! assert_eq!(db.host().unwrap().name(), "vm");
//!
//! let port = db.property("port").unwrap();
//! assert_eq!(port.evaluate(), 5432);
//! assert_eq!(port.path(), ItemPath::node("db").property("port"));
//! assert_eq!(analysis.entry().position(port.span().start).line, 10);
//! ```

pub(crate) mod canonical;
mod debug;
mod description;
mod evaluator;
mod files;
mod groups;
mod mappings;
mod nodes;
mod operations;
mod parts;
mod place;
mod topology;
mod types;
mod value;
mod workflows;

pub use evaluator::Evaluator;
pub(crate) use files::EntryFile;
pub use groups::{Group, Policy};
pub use nodes::{Capability, NodeTemplate, Relationship, Resolution};
pub use operations::{Artifact, Operation};
pub(crate) use parts::{Part, Shown};
pub use topology::Topology;
pub(crate) use types::TypeName;
pub use types::{
    CapabilityDefinition, InterfaceDefinition, Occurrences, PropertyDefinition,
    RequirementDefinition, Type,
};
pub use value::{Value, ValueSource};
pub use workflows::{Activity, Step, Workflow};

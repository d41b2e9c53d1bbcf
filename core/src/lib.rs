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
pub use diagram::*;
pub use edit::*;
pub use encoding::Encoding;
pub use grammar::TypeKind;
pub use ide::*;
pub use selection::*;
pub use source::{FileId, Patch, Position, SourceFile, Span};
pub use symbols::{Symbol, SymbolKind};
pub use workspace::{Supply, Workspace};

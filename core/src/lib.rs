//! Reads, checks, draws and edits TOSCA service templates.

mod diagnostic;
mod diagram;
mod edit;
mod ide;
mod limits;
mod selection;
mod source;
mod yaml;

pub use diagnostic::{Diagnostic, Fix, Hint, PropertyPath, Rule, Severity};
pub use diagram::*;
pub use edit::{Edit, Intent, NewValue, Refusal};
pub use ide::{Choice, Field, Form, Link, OutlineItem, Section, TypeLabel, Widget};
pub use selection::{PropertyOwner, Selection, WhichAssignment};
pub use source::{FileId, Patch, Position, SourceFile, Span};

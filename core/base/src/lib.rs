//! What every layer speaks: spans, diagnostics and their rules, paths of items, and limits.

pub mod diagnostic;
pub mod limits;
pub mod selection;
pub mod sort;
pub mod source;
mod type_kind;

pub use type_kind::TypeKind;

//! What every layer shares: spans, diagnostics and their rules, paths of items, and limits.
//!
//! It reads no YAML, and knows no TOSCA but for the kinds of types and items.

pub mod diagnostic;
mod item_path;
pub mod limits;
pub mod sort;
pub mod source;
mod type_kind;

pub use item_path::{ItemKind, ItemPath, Segment};
pub use type_kind::TypeKind;

//! The grammar as data: for each kind of definition, a table with a row for each keyname.
//!
//! Checking, completion, hover and the ranking of fixes for syntax errors all read these rows.
//! Nothing here knows a dialect.

mod kind;
mod row;
mod shape;
pub mod shapes;
mod standard;
mod table;
mod words;

pub use kind::DefinitionKind;
pub use row::{ALWAYS, Availability, Keyname, V2Status, row};
pub use shape::{Container, Item, NameKind, Shape};
pub(crate) use standard::{IN_EVERY_DEFINITION, docs};
pub use table::{KeynameChange, add, remove, replace};
pub use words::OPERATION_HOSTS;
pub(crate) use words::{SCOPES, STATUSES};

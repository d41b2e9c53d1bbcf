//! Answers for an editor: what stands where, and the inspector's form.

mod field;
mod form;
mod inspect;
mod outline;

pub use form::{Choice, Field, Form, Link, Section, TypeLabel, Widget};
pub(crate) use inspect::inspect;
pub use outline::OutlineItem;
pub(crate) use outline::outline;

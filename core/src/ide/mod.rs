//! Answers for an editor: what stands where, and the inspector's form.

mod form;
mod outline;

pub use form::{Choice, Field, Form, Link, Section, TypeLabel, Widget};
pub use outline::OutlineItem;

//! Answers for an editor: what stands where, and the inspector's form.

mod explain;
mod field;
mod form;
mod inspect;
mod meaning;
mod outline;
mod text;

pub(crate) use explain::Explainer;
pub use form::{Choice, Field, Form, Link, Section, TypeLabel, Widget};
pub(crate) use inspect::inspect;
pub use meaning::{
    Deployment, Evaluated, LifecycleOperation, Matching, NearMiss, Output, Substitutes,
};
pub use outline::OutlineItem;
pub(crate) use outline::outline;
#[allow(unused_imports)]
pub use text::*;

//! Answers for an editor: what stands where, and the inspector's form.

mod explain;
mod field;
mod form;
mod forms;
mod given;
mod meaning;
mod offer;
mod panels;
mod summary;
mod text;

pub(crate) use explain::Explainer;
pub use field::{Choice, Field, Growth, Rank, Secrecy, Source, Widget};
pub use form::{Form, Link, Listing, Mention, Row, Section, Sheet, Topic, TypeLabel};
pub(crate) use forms::inspect;
pub use forms::{field, offers, sheet, split_amount, summary};
pub use given::{exchange_inputs, without_secrets};
pub use meaning::{
    Deployment, Evaluated, LifecycleOperation, Matching, NearMiss, Output, Substitutes,
};
pub use offer::{Adder, Offer, Offers, Wanted};
pub use panels::{form, inputs, order, outputs};
pub use summary::{Summary, SummaryRow};
pub use text::{
    Completion, CompletionKind, Completions, Fact, Hover, Reference, Renameable, complete,
    definition, hover, references, renameable,
};

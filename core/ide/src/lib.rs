//! What an editor asks of an analysis: completion, hover, navigation, and the inspector's forms.
//!
//! Each query is a function that gives plain data. It changes no text, and knows nothing of
//! diagrams or of how its results are shown.

mod data;
mod forms;
mod given;
mod inspector;
mod secret;
mod text;

pub use data::{
    Adder, Choice, Deployment, Evaluated, Field, Form, Growth, LifecycleOperation, Link, Listing,
    Matching, Mention, NearMiss, Offer, Offers, Output, Rank, Row, Secrecy, Section, Sheet, Source,
    Substitutes, Summary, SummaryRow, Topic, TypeLabel, Wanted, Widget,
};
pub use forms::{field, form, inputs, offers, order, outputs, sheet, split_amount, summary};
pub use given::{exchange_inputs, without_secrets};
pub use text::{
    Completion, CompletionKind, Completions, Fact, Hover, Reference, Renameable, complete,
    definition, hover, references, renameable,
};

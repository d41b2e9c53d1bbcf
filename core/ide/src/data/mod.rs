//! What the inspector is told, as plain data. Nothing here reads an analysis.

mod field;
mod form;
mod meaning;
mod offer;
mod summary;

pub use field::{Choice, Field, Growth, Rank, Secrecy, Source, Widget};
pub use form::{Form, Link, Listing, Mention, Row, Section, Sheet, Topic, TypeLabel};
pub use meaning::{
    Deployment, Evaluated, LifecycleOperation, Matching, NearMiss, Output, Substitutes,
};
pub use offer::{Adder, Offer, Offers, Wanted};
pub use summary::{Summary, SummaryRow};

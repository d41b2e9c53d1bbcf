//! What the inspector is told, as plain data. Nothing here reads an analysis.

mod field;
mod form;
mod orchestration;
mod picker;
mod summary;

pub use field::{
    CallStatus, Choice, EntryPosition, Field, FieldMatches, InsertionPoint, Secrecy, Widget,
};
pub use form::{
    DefinitionForm, Form, Link, Listing, NameLink, Row, Section, SectionKind, TypeLabel,
};
pub use orchestration::{
    Deployment, Evaluated, LifecycleOperation, Matching, NearMiss, Output, Substitutes,
};
pub use picker::{AddButton, PickerKind, PickerOption, PickerOptions};
pub use summary::{Summary, SummaryRow};

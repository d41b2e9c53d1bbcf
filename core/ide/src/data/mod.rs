//! What the inspector is told, as plain data. Nothing here reads an analysis.

mod field;
mod form;
mod new_type;
mod orchestration;
mod picker;
mod summary;

pub use field::{
    CallStatus, Choice, EntryPosition, Field, FieldMatches, InsertionPoint, Secrecy, Widget,
};
pub use form::{
    DefinitionForm, Form, Link, Listing, NameLink, Row, RowAction, RowActionKind, Section,
    SectionKind, TypeLabel,
};
pub use new_type::ParentType;
pub(crate) use new_type::constraint_words;
pub use orchestration::{
    Deployment, Evaluated, LifecycleOperation, Matching, NearMiss, Output, Substitutes,
};
pub use picker::{
    AddButton, FollowUp, PickerKind, PickerOption, PickerOptions, TemplatePick, WorkflowPick,
};
pub use summary::{Summary, SummaryRow};

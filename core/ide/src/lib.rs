//! What an editor asks of an analysis: completion, hover, navigation, and the inspector's forms.
//!
//! Each query is a function that gives plain data. It changes no text, and knows nothing of
//! diagrams or of how its results are shown.

mod data;
mod forms;
mod importable;
mod input_values;
mod inspector;
mod secret;
mod text;

pub use data::{
    AddButton, CallStatus, Choice, DefinitionForm, Deployment, EntryPosition, Evaluated, Field,
    FieldMatches, FollowUp, Form, InsertionPoint, LifecycleOperation, Link, Listing, Matching,
    NameLink, NearMiss, Output, ParentType, PickerKind, PickerOption, PickerOptions, Row,
    RowAction, RowActionKind, Secrecy, Section, SectionKind, Substitutes, Summary, SummaryRow,
    TemplatePick, TypeLabel, Widget, WorkflowPick,
};
pub use forms::{
    definition_form, field, form, inputs, matching_fields, order, outputs, parent_types,
    picker_options, split_amount, summary, type_files,
};
pub use input_values::{swap_input_names, without_secrets};
pub use text::{
    CallValue, CompletionItem, CompletionItemKind, Completions, Hover, HoverRow, ImportLink,
    Reference, RenameRange, Symbol, call_values, completion, definition, hover, import_links,
    prepare_rename, references, symbols,
};

//! Turns an intent into text patches that have been read back, or into a refusal with its reason.
//!
//! It never applies a patch, and knows nothing of diagrams, forms or the editor.

mod assignment;
mod blank_text;
mod bulk_fix;
mod caution;
mod cloudify;
mod definition;
mod detail;
mod dispatch;
mod dotted_path;
mod edit;
mod editor;
mod entry_file;
mod file_moves;
mod foreign_language;
mod fragment;
mod free_name;
mod import;
mod input_default;
mod intent;
mod keywords;
mod new_errors;
mod owner;
mod property;
mod refusal;
mod rename;
mod rewrite;
mod sections;
mod structure;
pub mod symbols;
mod topology_parts;
mod typed_call;
mod typed_value;
mod types;
mod upgrade;
mod valid_name;
mod views;
mod workflow;

pub use bulk_fix::{FixHost, FixScope, Fixed, FixedFile, fix_all};
pub use definition::{
    Definition, Meaning, WrittenConstraint, can_name, is_in_type, nameable_types, type_at,
    why_types_are_fixed,
};
pub use detail::{
    Detail, FoundValue, ImportName, MappedMember, TemplateChange, ValueFinder, ValueKind,
    WrittenMapping, artifact_type_for, mappable_members, mapping_targets, members_path,
    written_mappings,
};
pub use dispatch::edit;
pub use dotted_path::intent_at;
pub use edit::Edit;
pub use entry_file::is_in_entry_file;
pub use file_moves::{file_names_in, follow_moves};
pub use foreign_language::why_structure_is_fixed;
pub use free_name::free_name;
pub use intent::Intent;
pub use refusal::Refusal;
pub use rename::{ProjectRename, Rename, item_called};
pub use structure::{
    Answer, Candidate, Connection, NewNode, NewPort, PaletteItem, RequiredProperty, Structure,
    TargetOption, TargetQuery, candidates, is_blank, name_for_duplicate, names_for_duplicates,
    palette, why_read_only, writable_type_names,
};
pub use topology_parts::parent_defining;
pub use typed_call::as_entered;
pub use types::{still_used, type_called, type_intent_at, users_of};
pub use upgrade::{
    Comparison, Difference, ManualStep, RefusedFile, Upgrade, UpgradeHost, UpgradeTarget, upgrade,
};
pub use views::{with_view, without_view};
pub use workflow::{
    NewActivity, NewStep, StepLink, StepTarget, WorkflowChange, activities_for, new_steps,
    next_steps, step_targets, workflow_name,
};

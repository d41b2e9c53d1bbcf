//! Turns an intent into text patches that have been read back, or into a refusal with its reason.
//!
//! It never applies a patch, and knows nothing of diagrams, forms or the editor.

mod assignment;
mod bulk_fix;
mod caution;
mod cloudify;
mod detail;
mod dispatch;
mod dotted_path;
mod edit;
mod editor;
mod entry_file;
mod file_moves;
mod foreign_language;
mod fragment;
mod input_default;
mod intent;
mod keywords;
mod owner;
mod property;
mod refusal;
mod rename;
mod sections;
mod structure;
pub mod symbols;
mod topology_parts;
mod typed_call;
mod typed_value;

pub use bulk_fix::{FixHost, FixScope, Fixed, FixedFile, fix_all};
pub use detail::{
    Detail, FoundValue, ValueFinder, ValueKind, artifact_type_for, free_name, members_path,
};
pub use dispatch::edit;
pub use dotted_path::intent_at;
pub use edit::Edit;
pub use entry_file::is_in_entry_file;
pub use file_moves::follow_moves;
pub use foreign_language::why_structure_is_fixed;
pub use intent::Intent;
pub use refusal::Refusal;
pub use rename::{Rename, item_called};
pub use structure::{
    Answer, Candidate, Connection, NewNode, NewPort, PaletteItem, RequiredProperty, Structure,
    TargetOption, TargetQuery, candidates, name_for_duplicate, names_for_duplicates, palette,
    why_read_only, writable_type_names,
};
pub use topology_parts::parent_defining;
pub use typed_call::as_entered;

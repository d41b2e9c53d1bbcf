//! Turns an intent into text patches that have been read back, or into a refusal with its reason.
//!
//! It never applies a patch, and knows nothing of diagrams, forms or the editor.

mod caution;
mod default;
mod detail;
mod dispatch;
mod edit;
mod editor;
mod entry_file;
mod file_moves;
mod foreign;
mod input;
mod intent;
mod owner;
mod property;
mod refusal;
mod rename;
mod requirement;
mod sections;
mod structure;
pub mod symbols;
mod typed_call;

pub use detail::{Detail, Finder, Located, Role, artifact_type_for, free_name, members_path};
pub use dispatch::edit;
pub use edit::Edit;
pub use entry_file::is_in_entry_file;
pub use file_moves::follow_moves;
pub use foreign::why_structure_is_fixed;
pub use intent::Intent;
pub use refusal::Refusal;
pub use rename::Rename;
pub use structure::{
    Aim, Answer, Connection, Fit, NewNode, PaletteItem, Question, Structure, Verdict,
    name_for_duplicate, names_for_duplicates, palette, type_spellings, verdicts, why_read_only,
};
pub use typed_call::as_entered;

//! What an editor asks about a place in the text: completion, hover, definition and references.
//!
//! Each walks from the top of the file to that place, with the grammar's table of shapes and the
//! types at hand. That gives all that may stand there: completion lists it, and the others look
//! the written word up in it.

mod arguments;
mod call_values;
mod completion;
mod context;
mod glossary;
mod grammar_position;
mod hover;
mod insertion;
mod names;
mod navigation;
mod policy_names;
mod repair;
mod results;
mod suggestion;
mod symbols;
mod syntax_path;
mod values;

pub use call_values::call_values;
pub use completion::completion;
pub use hover::hover;
pub use navigation::{definition, import_links, prepare_rename, references};
pub use results::{
    CallValue, CompletionItem, CompletionItemKind, Completions, Hover, HoverRow, ImportLink,
    Reference, RenameRange, Symbol,
};
pub use symbols::symbols;

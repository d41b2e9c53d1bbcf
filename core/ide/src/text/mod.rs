//! What an editor asks about a place in the text: completion, hover, definition and references.
//!
//! Each walks from the top of the file to that place, with the grammar's table of shapes and the
//! types at hand. That gives all that may stand there: completion lists it, and the others look
//! the written word up in it.

mod answers;
mod arguments;
mod complete;
mod context;
mod glossary;
mod hover;
mod insertion;
mod mend;
mod names;
mod navigate;
mod site;
mod subject;
mod trail;
mod values;

pub use answers::{Completion, CompletionKind, Completions, Fact, Hover, Reference, Renameable};
pub use complete::complete;
pub use hover::hover;
pub use navigate::{definition, references, renameable};

//! The data that only the page and its TypeScript glue exchange.
//!
//! `tests/typescript` writes the TypeScript types of these, and of the messages that the glue reads.

mod kept_library;
mod library;
mod overrides;
mod search;
mod text_pair;
mod viewer;

pub use kept_library::KeptLibrary;
pub use library::{
    Example, LibraryState, ProjectSummary, SaveStatus, ShareLink, ShareOptions, Snippet, Version,
};
pub use overrides::{StoredOverride, StoredOverrides};
pub use search::{Hit, Hits};
pub use text_pair::{ComparedText, TextPair};
pub use viewer::{Outcome, Selected};

//! The data that only the page and its TypeScript glue exchange.
//!
//! `tests/typescript` writes the TypeScript types of these, and of the messages that the glue reads.

mod library;
mod overrides;
mod viewer;

pub use library::{
    Example, LibraryState, ProjectSummary, SaveStatus, ShareLink, ShareOptions, Snippet, Version,
};
pub use overrides::{StoredOverride, StoredOverrides};
pub use viewer::{Outcome, Selected};

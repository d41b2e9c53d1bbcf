//! Checks values against regular expressions and JSON Schema, within a limit on the work.
//!
//! The libraries behind this are large, so all that is asked of them is plain data. A host may pass
//! a [`Question`] on to code that it loads on demand.

mod cache;
mod pattern;
mod question;
mod schema;

pub use cache::COMPILE_STEPS;
pub use pattern::answer as answer_pattern;
pub use question::{Answer, Engine, Language, Question, Subject, Trouble, Verdict};
pub use schema::answer as answer_schema;

/// The [`Engine`] of a host that links both libraries.
pub fn answer(question: &Question) -> Answer {
    match question.language {
        Language::Pattern { .. } => answer_pattern(question),
        Language::JsonSchema => answer_schema(question),
    }
}

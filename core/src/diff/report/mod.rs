//! Spells a diff out: as text for a terminal, as Markdown for a review, and as JSON.

mod json;
mod markdown;
mod outline;
mod text;

pub(super) use json::write as json;
pub(super) use markdown::write as markdown;
pub(super) use outline::captions;
pub(super) use text::write as text;

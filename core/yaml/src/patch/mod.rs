//! Sets and removes values by minimal patches of the text, and reads each result back.
//!
//! A change is made in passes. The first ones leave the meaning as it is and give the path text
//! of its own, where an alias or a merge key stood in for it. The last makes the change.

mod anchors;
mod block;
mod change;
mod compare;
mod diff;
mod draft;
mod error;
mod file_style;
mod flow;
mod path;
mod planner;
pub mod quoting;
mod readback;
mod removal;
mod reorder;
pub mod reshape;
mod scanner;
mod serialize;
mod spacing;
mod text_edit;
mod trivia;
mod value;
mod writer;
mod written;

pub use draft::{Draft, Patched};
pub use error::PatchError;
pub use path::Path;
pub use removal::Removal;
pub use serialize::to_yaml;
pub use value::Value;

#[cfg(test)]
mod tests;

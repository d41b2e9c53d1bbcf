//! Sets and removes values by minimal patches of the text, and reads each result back.
//!
//! A change is made in moves. The first ones leave the meaning as it is and give the path text
//! of its own, where an alias or a merge key stood in for it. The last makes the change.

mod anchors;
mod block;
mod change;
mod compare;
mod difference;
mod document;
mod draft;
mod flow;
mod habits;
mod layout;
mod moves;
mod obstacle;
mod path;
pub mod quoting;
mod readback;
mod removal;
mod reorder;
mod spacing;
mod splices;
mod surroundings;
mod value;
mod writer;
mod written;

pub use document::to_yaml;
pub use draft::{Draft, Patched};
pub use obstacle::Obstacle;
pub use path::Path;
pub use removal::Removal;
pub use value::Value;

#[cfg(test)]
mod tests;

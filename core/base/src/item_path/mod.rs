//! Names for the parts of a file that stay valid while the text around them changes.

mod kind;
mod path;
mod segment;
#[cfg(test)]
mod tests;

pub use kind::ItemKind;
pub use path::ItemPath;
pub use segment::Segment;

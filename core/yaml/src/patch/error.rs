//! Why a change is refused.

use super::path::Path;

#[derive(Debug, PartialEq, Eq)]
pub enum PatchError {
    /// The path leads through a value that cannot hold its next segment. `found` is in words.
    InTheWay { path: Path, found: String },
    /// The anchor of this name would go, and an alias of it is used as a key.
    AnchorInUse(String),
    /// The patched text would not say just what was asked for.
    ReadBack,
}

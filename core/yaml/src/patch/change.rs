//! The changes that a draft is made of.

use super::path::PathSegment;
use super::value::Value;

/// What is to happen at the end of a path.
pub(super) enum Change {
    /// An anchor on the old value stays, so its aliases follow.
    Set(Value),
    /// The same thing said another way: no comment goes, and no alias follows.
    Restate(Value),
    /// Into a list, before the item that has the index now.
    Insert(Value),
    /// Only comments inside the value at these further segments may go.
    Remove(Vec<PathSegment>),
}

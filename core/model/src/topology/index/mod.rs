//! Narrows the nodes that could be the target of a requirement, so that few have to be tested.
//!
//! No node that fits, or may fit, is left out. One that does not fit may be left in.

mod candidates;
mod column;
mod pool;
mod query;

pub(super) use candidates::CandidateIndex;

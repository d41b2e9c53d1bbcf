//! Evaluates each value where it arrives, and checks the result as if it were written there.

mod assumptions;
mod counts;
mod inherited;
mod pass;
mod scalable;
mod targets;
mod verdict;

pub(super) use assumptions::Mistakes;

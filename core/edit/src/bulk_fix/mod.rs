//! Applies many fixes at once, round after round, and keeps only those that do no harm.

mod findings;
mod request;
mod rounds;

pub use request::{FixHost, FixScope, Fixed, FixedFile};
pub use rounds::fix_all;

//! Problems, in the formats that people and their tools read.

mod excerpt;
pub mod github;
pub mod json;
mod problem;
pub mod sarif;
pub mod statistics;
mod tally;
pub mod text;

pub use problem::{Hint, Problem};
pub use text::{tell, tell_failure, tell_problems};

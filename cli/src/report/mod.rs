//! Problems, in the formats that people and their tools read.

mod excerpt;
mod fix;
pub mod fixable;
pub mod github;
pub mod json;
mod problem;
pub mod sarif;
pub mod statistics;
mod tally;
pub mod text;

pub use excerpt::harmless;
pub use problem::{Hint, Problem};
pub use tally::counted;
pub use text::{has_color, tell, tell_all, tell_failure, tell_plainly, tell_problems};

//! The rules, and the analysis that runs them.

mod analysis;
mod checks;

pub use analysis::{Analysis, analyze, analyze_with};

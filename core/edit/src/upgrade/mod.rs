//! Rewrites a project's own files for a later version of the standard.
//!
//! It lowers a file in four stages, each a folder with a file for each kind of step:
//!
//! 1. `shapes` gives it the structure of the target, in words that its own dialect still reads.
//! 2. `words` respells the names, the calls and the values, by what the model says they are.
//! 3. `clauses` turns constraints, filters and conditions into expressions.
//! 4. `keynames` renames what is left, and changes the version.
//!
//! The first two have an analysis, and the others only the grammar. No step knows of another.

mod clauses;
mod import_list;
mod keynames;
mod model;
mod pass;
mod profile;
mod project;
mod request;
mod shapes;
mod sites;
mod stages;
mod text;
mod verify;
mod words;

pub use request::{
    Comparison, Difference, ManualStep, RefusedFile, Upgrade, UpgradeHost, UpgradeTarget,
};
pub use stages::upgrade;

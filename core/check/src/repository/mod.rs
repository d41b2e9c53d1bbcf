//! A folder of many templates: what to analyse in it, and how to list what the analyses find.

mod fold;
mod gitignore;
mod problems;
mod search;

pub use fold::fold;
pub use gitignore::{GITIGNORE, Gitignores};
pub use problems::{Identity, Problem, Problems};
pub use search::{Found, Root, RootKind, is_excluded, roots, search};

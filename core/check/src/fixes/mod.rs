//! Fixes that take more knowledge than the check that found the problem has.

mod bulk;
mod improve;
mod missing_section;
mod missing_separator;
mod safety;
mod yaml_typos;

pub use bulk::bulk_fix;
pub(crate) use improve::improve_fixes;

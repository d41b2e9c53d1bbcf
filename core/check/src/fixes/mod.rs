//! Fixes that take more knowledge than the check that found the problem has.

mod improve;
mod missing_section;
mod missing_separator;
mod yaml_typos;

pub(crate) use improve::improve_fixes;

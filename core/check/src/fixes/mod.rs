//! Fixes that take more knowledge than the check that found the problem has.

mod improve;
mod layout;
mod separator;
mod stray;

pub(crate) use improve::improve_fixes;

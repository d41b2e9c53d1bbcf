//! Calls that start with `$`: their form, their arguments and what they give (2.0, TOSCA
//! Functions).

mod built_in;
mod calls;
mod paths;
mod signatures;
mod typing;
mod user_defined;

pub(super) use typing::may_fit;

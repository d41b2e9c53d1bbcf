//! Calls that start with `$`: their form, their arguments and what they give (2.0, TOSCA Functions).

mod built_in;
mod calls;
mod custom;
mod paths;
mod signatures;
mod typing;

pub(super) use typing::may_fit;

//! The type checker of calls, for all dialects: their form, their arguments and what they give
//! (1.3, section 4; 2.0, TOSCA Functions).

mod bounds;
mod built_in;
mod calls;
mod cloudify;
mod conditions;
mod malformed;
mod paths;
mod references;
mod signatures;
mod typing;
mod user_defined;

pub(super) use bounds::choices;
pub(super) use paths::WrittenPath;
pub(super) use typing::{fits_in, may_fit};

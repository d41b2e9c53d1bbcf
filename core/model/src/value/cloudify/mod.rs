//! Values in a Cloudify blueprint: how they are checked, and what its own functions give.

mod check;
mod functions;

pub(super) use functions::apply;

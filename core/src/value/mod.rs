//! Values against their types: primitives, units, versions, collections and constraints.

mod check;
mod constraint;
mod literal;
mod timestamp;
mod unit;
mod version;

pub(crate) use check::{Checker, Label, Owner};
pub(crate) use constraint::{describe_constraint, holds};
pub(crate) use literal::{Literal, same_value};
pub(crate) use version::Version;

//! Values against their types: primitives, units, versions, collections, constraints and functions.

mod arithmetic;
mod builtin;
mod check;
mod constraint;
mod datum;
mod evaluate;
mod exact;
mod label;
mod literal;
mod loose;
mod secret;
mod timestamp;
mod unit;
mod version;
mod wording;

pub(crate) use check::{Checker, Owner};
pub(crate) use constraint::{broken, pattern_problem};
pub(crate) use datum::Datum;
pub(crate) use evaluate::{Answer, Evaluator, Nowhere, Surroundings};
pub(crate) use label::Label;
pub(crate) use literal::{Literal, same_value};
pub(crate) use secret::is_secret;
pub(crate) use unit::{split as split_scalar, unit_names};
pub(crate) use version::Version;
pub(crate) use wording::describe_constraint;

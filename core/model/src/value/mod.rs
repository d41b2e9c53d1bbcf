//! Values against their types: primitives, units, versions, collections, constraints and functions.

mod arithmetic;
mod budget;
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

pub use budget::EvalBudget;
pub use check::{Checker, Owner};
pub use constraint::{broken, pattern_problem};
pub use datum::Datum;
pub(crate) use evaluate::{Answer, Surroundings};
pub use evaluate::{Evaluator, Nowhere};
pub use label::Label;
pub use literal::{Literal, same_value};
pub use secret::is_secret;
pub use unit::split as split_scalar;
pub use unit::unit_names;
pub use version::Version;
pub use wording::describe_constraint;

//! Values against their types: primitives, units, versions, collections, constraints and functions.

mod arithmetic;
mod budget;
mod builtin;
mod call_failure;
mod check;
mod comparison;
mod constraint;
mod datum;
mod describe;
mod equality;
mod evaluate;
mod label;
mod lenient;
mod literal;
mod secret;
mod strict;
mod timestamp;
mod unit;
mod version;

pub use budget::EvalBudget;
pub use call_failure::CallFailure;
pub use check::{PropertySet, ValueChecker};
pub use constraint::{equal_values, pattern_problem, violated_among, violated_constraint};
pub use datum::{Datum, Entries};
pub use describe::describe_constraint;
pub use evaluate::{Evaluator, NoTopology};
pub(crate) use evaluate::{Resolved, Resolver};
pub use label::ValueLabel;
pub use literal::{Literal, same_value};
pub use secret::is_secret;
pub use unit::split as split_scalar;
pub use unit::unit_names;
pub use version::Version;

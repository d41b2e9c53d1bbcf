//! The second stage: respells names, calls and values, by what the model says that they are.
//!
//! It runs once, and leaves the structure as it is.

mod calls;
mod definitions;
mod literals;
mod paths;
mod type_names;
mod values;

use super::model::Model;
use super::pass::Pass;

/// Gives whether the file now names a type of the Simple Profile for 2.0.
pub(super) fn run(pass: &Pass, model: &Model, needs_prefix: bool) -> bool {
    if pass.target.has_expressions() {
        definitions::run(&values::Values::new(pass, model));
        literals::of_keynames(pass);
    }
    type_names::called_operations(pass, model);
    type_names::run(pass, model, needs_prefix)
}

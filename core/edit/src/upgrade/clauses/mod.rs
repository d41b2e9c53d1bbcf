//! The third stage: turns constraints, node filters and conditions into the expressions of 2.0.
//!
//! It runs once. The operands have their new spelling already, and stay as they are written.

mod conditions;
mod constraints;
mod filters;

use super::pass::Pass;

pub(super) fn run(pass: &Pass) {
    if pass.target.has_expressions() {
        constraints::run(pass);
        filters::run(pass);
        conditions::run(pass);
    }
}

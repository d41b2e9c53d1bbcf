//! The first fix that a mistake is offered gives back what the template meant.

#[allow(dead_code, reason = "it is shared with the tests on the corpus")]
#[path = "../corpus/cases.rs"]
mod cases;
mod examples;
mod keys;
mod mistakes;
mod planted;

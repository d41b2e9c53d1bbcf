//! The first fix that a mistake is offered gives back what the template meant.

mod bulk;
mod examples;
mod keys;
mod mistakes;
mod planted;

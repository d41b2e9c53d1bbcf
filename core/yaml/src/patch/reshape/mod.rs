//! Gives many parts of a text another shape at once, around the parts that stay.
//!
//! A draft makes one change and reads it back. Here a change costs only as much as the text that it
//! is about, and the caller reads the result of all.

mod comments;
mod form;
mod layout;
mod lines;
mod reshaper;
mod slots;

pub use form::{Form, Pair};
pub use reshaper::{Reshaper, Reshaping};

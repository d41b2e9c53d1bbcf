//! ONAP's grammar, which its Policy framework and its design tool SDC lay over the Simple Profile.
//!
//! Most of their files declare a version of the standard, and are told by what else they hold.

mod dialects;
mod forms;
mod keynames;
mod marks;

pub use dialects::{POLICY, VARIANTS};
pub use forms::OnapForms;
pub use marks::{by_marks, by_surroundings};

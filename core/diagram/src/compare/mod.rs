//! One diagram of two analyses: the new side, with what is gone put back where it was.
//!
//! It is told what has changed, and compares no values itself. `subjects` finds the shapes of
//! each side that a difference is about, `pairing` those that both sides have, and `union` makes
//! one diagram of them. `network` then mends what the network view could not draw.

mod difference;
mod network;
mod pairing;
mod sides;
mod subjects;
mod union;

pub use difference::Difference;
pub use sides::compared;

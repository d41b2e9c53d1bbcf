//! Makes the scene of a network diagram.
//!
//! `texts` words and measures each part, `plan` has the inside of each boundary laid out, from the
//! inside out, and `drawing` turns that into nodes and edges, with the figures of `figures`.

mod drawing;
mod figures;
mod plan;
mod texts;

pub(crate) use drawing::scene;

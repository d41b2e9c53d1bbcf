//! The network view: machines with their ports on virtual links, inside what they make up.
//!
//! `sheet` gives the parts of one topology, `captions` words their values, and `nesting` puts each
//! substitute into its node.

mod captions;
mod nesting;
mod presence;
mod sheet;

pub(super) use nesting::diagram;
pub(super) use presence::{has_network, is_default};

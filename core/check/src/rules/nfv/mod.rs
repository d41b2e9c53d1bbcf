//! The rules of ETSI GS NFV-SOL 001 that its types cannot express.

mod check;
mod connection_points;
mod deltas;
mod levels;
mod package;
mod pass;
mod profiles;

pub(crate) use package::check_flavours;

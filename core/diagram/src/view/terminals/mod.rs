//! What the topology view says besides nodes and relationships: what the substitution mappings
//! expose, and who reads whose values.

mod exposures;
mod readings;
mod site;
mod values;

pub(super) use exposures::add_exposures;
pub(super) use site::Site;
pub(super) use values::add_values;

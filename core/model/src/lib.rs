//! What files mean together: imports, archives, types, values and the topology.

pub mod archive;
pub mod encoding;
pub mod family;
mod new_value;
pub mod outline;
pub mod topology;
pub mod types;
pub mod value;
pub mod workspace;

pub use new_value::NewValue;

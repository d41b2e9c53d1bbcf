//! A topology read as a network function or a network service (ETSI GS NFV-SOL 001).
//!
//! [`Flavour::of`] reads it once, for rules, pictures, tables and documents alike. Every index of
//! a node, a relationship or a policy is one into the lists of the topology.

mod field;
mod flavour;
mod id;
mod images;
mod instances;
mod kind;
mod names;
mod network;
mod reader;
mod roles;
mod scaling;
mod size;
mod storage;
mod totals;
mod vdu;

pub use field::{Field, Key, Keyed, Origin};
pub use flavour::Flavour;
pub use id::flavour_id;
pub use images::Image;
pub use kind::{NetworkKind, network_kind};
pub use names::{ScalingName, scaling_names};
pub use network::{Bitrate, Connection, ConnectionPoint, Link};
pub use roles::{ConnectionPointKind, StorageKind, TableKind, VduKind};
pub use scaling::{Allotment, Aspect, Level, ScalingTable};
pub use size::size_text;
pub use storage::Storage;
pub use totals::{Total, Totals};
pub use vdu::{Container, Vdu};

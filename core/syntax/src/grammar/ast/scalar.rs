//! The units of a scalar type.

use toscope_yaml::{Name, Node};

#[derive(Clone, Debug)]
pub struct ScalarDefinition {
    /// The first of its keynames.
    pub keyname: Name,
    pub data_type: Option<Name>,
    pub units: Option<Multipliers>,
    pub prefixes: Option<Multipliers>,
    pub canonical_unit: Option<Name>,
    /// Part of it was not understood, so it may have more units than these.
    pub has_errors: bool,
}

/// A map of units or of prefixes.
#[derive(Clone, Debug)]
pub struct Multipliers {
    pub keyname: Node,
    pub entries: Vec<Multiplier>,
}

#[derive(Clone, Debug)]
pub struct Multiplier {
    pub name: Name,
    pub factor: f64,
    pub written: Node,
}

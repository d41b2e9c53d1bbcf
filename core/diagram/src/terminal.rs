//! The places at which a topology meets the world. Each is a small box, and no node template.

use serde::{Deserialize, Serialize};

/// The last four are members of the substituted type, which the mappings expose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Terminal {
    Input,
    Output,
    Capability,
    Requirement,
    Property,
    Attribute,
}

impl Terminal {
    pub fn singular(self) -> &'static str {
        self.row().0
    }

    /// Also the keyname under which they stand.
    pub fn plural(self) -> &'static str {
        self.row().1
    }

    /// Path data, to be stroked, for a tile of 18 pixels whose corner is at the origin.
    pub fn glyph(self) -> &'static str {
        self.row().2
    }

    pub fn is_exposed(self) -> bool {
        !matches!(self, Self::Input | Self::Output)
    }

    fn row(self) -> (&'static str, &'static str, &'static str) {
        const INWARD: &str = "M2.5 9h8.5m-3-3l3 3-3 3M11 3.5h4v11h-4";
        const OUTWARD: &str = "M7 9h8.5m-3-3l3 3-3 3M7 3.5H3v11h4";
        // The ball and the socket of UML.
        const BALL: &str = "M2.5 9H8a3.5 3.5 0 0 1 7 0a3.5 3.5 0 0 1-7 0";
        const SOCKET: &str = "M2.5 9h7M14.5 4a5 5 0 0 0 0 10";
        match self {
            Self::Input => ("input", "inputs", INWARD),
            Self::Output => ("output", "outputs", OUTWARD),
            Self::Capability => ("capability", "capabilities", BALL),
            Self::Requirement => ("requirement", "requirements", SOCKET),
            Self::Property => ("property", "properties", INWARD),
            Self::Attribute => ("attribute", "attributes", OUTWARD),
        }
    }
}

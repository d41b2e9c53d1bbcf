//! The versions of the standard, and of a vendor's own language.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StandardVersion {
    V1_0,
    V1_1,
    V1_2,
    V1_3,
    V2_0,
}

impl StandardVersion {
    pub const fn title(self) -> &'static str {
        match self {
            Self::V1_0 => "TOSCA 1.0",
            Self::V1_1 => "TOSCA 1.1",
            Self::V1_2 => "TOSCA 1.2",
            Self::V1_3 => "TOSCA 1.3",
            Self::V2_0 => "TOSCA 2.0",
        }
    }
}

/// A version of a vendor's own language.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Release {
    /// Counts its versions from 0.
    pub number: u8,
    pub title: &'static str,
}

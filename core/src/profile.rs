//! The built-in profiles that stand in for imported files.

/// A release of a set of types that toscope has built in for when its files are not at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// Such as `ETSI SOL001`.
    pub name: &'static str,
    /// Such as `2.6.1`.
    pub release: &'static str,
}

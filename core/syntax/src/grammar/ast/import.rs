//! Imports and repositories.

use toscope_yaml::Name;

use super::property::Assignment;

#[derive(Clone, Debug)]
pub struct Import {
    /// `None` when the import has errors, so that it is unknown what it would bring.
    pub file: Option<Name>,
    /// `file` is the name of a profile.
    pub is_profile: bool,
    pub repository: Option<Name>,
    pub prefix: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Repository {
    pub name: Name,
    pub url: Option<Name>,
    pub credential: Option<Assignment>,
}

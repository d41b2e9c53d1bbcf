//! Artifact definitions.

use toscope_yaml::Name;

use super::property::Assignment;

#[derive(Clone, Debug)]
pub struct ArtifactDefinition {
    /// An implementation's inline artifact goes by its file.
    pub name: Name,
    pub type_name: Option<Name>,
    pub file: Option<Name>,
    pub repository: Option<Name>,
    pub properties: Vec<Assignment>,
    /// A required keyname that it does not have, and may yet inherit.
    pub missing_keyname: Option<&'static str>,
}

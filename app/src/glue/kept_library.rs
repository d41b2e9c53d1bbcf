//! A file that the browser keeps for the imports of all projects.

use serde::Deserialize;

#[derive(Clone, PartialEq, Deserialize)]
pub struct KeptLibrary {
    /// What an import asks for: a URL, a path, or a name and a version.
    pub name: String,
    pub when: String,
    /// In bytes.
    pub size: f64,
}

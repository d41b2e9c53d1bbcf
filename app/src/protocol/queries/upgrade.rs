//! What an upgrade would do.

use serde::{Deserialize, Serialize};
use toscope_core::UpgradeTarget;

use crate::protocol::location::Location;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreviewUpgrade(pub UpgradeTarget);

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UpgradePreview {
    pub files: Vec<UpgradedFile>,
    pub steps: Vec<ManualStep>,
    pub libraries: Vec<String>,
    /// Paths, each with the reason for which it cannot be upgraded.
    pub refused: Vec<(String, String)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct UpgradedFile {
    pub path: String,
    pub before: String,
    pub after: String,
}

/// What is left to do by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManualStep {
    pub problem: String,
    pub advice: String,
    /// In the text as it is, and in the upgraded one.
    pub before: Location,
    pub after: Location,
}

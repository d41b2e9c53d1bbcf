//! Apache ARIA's dialect for NFV, and the types that ARIA adds to any other.

use toscope_base::diagnostic::Severity;

use crate::dialect::{self, Dialect, ProfileFile, profile};
use crate::standard_version::StandardVersion;

pub static NFV: Dialect = Dialect {
    names: &["tosca_simple_profile_for_nfv_1_0"],
    title: "TOSCA for NFV 1.0",
    standard: StandardVersion::V1_1,
    profile: profile![on 1.0: "nfv/1.0.yaml"],
    late_version: Severity::Warning,
    ..dialect::V1_0
};

pub fn imported_profile(import: &str) -> Option<&'static [ProfileFile]> {
    (import == "aria-1.0").then_some(profile!["aria.yaml"])
}

//! The fixed words that some keynames take.

/// Of `status`.
pub(crate) const STATUSES: &[&str] = &["supported", "unsupported", "experimental", "deprecated"];
/// Of the `directives` of a capability or a requirement.
pub(crate) const SCOPES: &[&str] = &["internal", "external"];
/// Of `operation_host`.
pub const OPERATION_HOSTS: &[&str] = &["SELF", "HOST", "SOURCE", "TARGET", "ORCHESTRATOR"];

//! The draft of 2014, as PyTosca reads it.

use toscope_base::diagnostic::Severity;

use super::{alien4cloud, drafts};
use crate::dialect::{self, Dialect, profile};

pub static DIALECT: Dialect = Dialect {
    names: &["tosca_simple_1.0", "tosca_simple_1_0", "tosca_simple_1.0.0", "tosca_simple_1_0_0"],
    title: "TOSCA draft of 2014",
    extensions: &[&drafts::EXTENSION, &alien4cloud::EXTENSION],
    profile: profile!["simple/artifacts.yaml", "simple/interfaces.yaml", "draft-2014.yaml"],
    extra_functions: &["get_ref_property"],
    late_version: Severity::Warning,
    wrong_type: Severity::Warning,
    unknown_input: Severity::Warning,
    missing_property: Severity::Warning,
    bare_topology: true,
    untyped_scalars: true,
    archive_needs_meta: false,
    ..dialect::V1_0
};

//! The rows of the five versions of the standard.

use toscope_base::diagnostic::Severity;

use super::columns::Dialect;
use super::simple_profiles::{SIMPLE_1_0, SIMPLE_1_1, SIMPLE_1_2, SIMPLE_1_3};
use crate::standard_version::StandardVersion;

/// The profiles that need no import are written in this dialect.
pub static V1_3: Dialect = Dialect {
    names: &["tosca_simple_yaml_1_3", "http://docs.oasis-open.org/tosca/ns/simple/yaml/1.3"],
    name_prefix: None,
    title: StandardVersion::V1_3.title(),
    standard: StandardVersion::V1_3,
    blueprint: false,
    release: 0,
    extensions: &[],
    profile: SIMPLE_1_3,
    extra_profile: &[],
    functions: &[],
    primitives: &[],
    later_names: &[],
    extra_functions: &[],
    expression_keys: &[],
    tool_types: &[],
    tool_repositories: &[],
    hides_references: false,
    index_keywords: &["INDEX"],
    late_version: Severity::Warning,
    wrong_type: Severity::Error,
    missing_property: Severity::Error,
    unknown_input: Severity::Error,
    implemented_interface: Severity::Warning,
    refines: true,
    policy_map: false,
    bare_topology: false,
    untyped_scalars: false,
    archive_needs_meta: false,
    archive_versions: "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1",
    generated_files: &[],
    directives: &["substitute", "select", "substitutable", "selectable"],
    lifecycle_workflows: ["deploy", "undeploy"],
};

pub static V2_0: Dialect = Dialect {
    names: &["tosca_2_0"],
    title: StandardVersion::V2_0.title(),
    standard: StandardVersion::V2_0,
    profile: &[],
    index_keywords: &[],
    late_version: Severity::Error,
    implemented_interface: Severity::Error,
    archive_versions: "CSAR-Version: 2.0",
    directives: &["create", "select", "substitute"],
    ..V1_3
};

pub static V1_2: Dialect = Dialect {
    names: &["tosca_simple_yaml_1_2", "http://docs.oasis-open.org/tosca/ns/simple/yaml/1.2"],
    title: StandardVersion::V1_2.title(),
    standard: StandardVersion::V1_2,
    profile: SIMPLE_1_2,
    implemented_interface: Severity::Error,
    refines: false,
    archive_versions: "TOSCA-Meta-File-Version: 1.0\nCSAR-Version: 1.1",
    ..V1_3
};

pub static V1_1: Dialect = Dialect {
    names: &["tosca_simple_yaml_1_1", "http://docs.oasis-open.org/tosca/ns/simple/yaml/1.1"],
    title: StandardVersion::V1_1.title(),
    standard: StandardVersion::V1_1,
    profile: SIMPLE_1_1,
    ..V1_2
};

pub static V1_0: Dialect = Dialect {
    names: &[
        "tosca_simple_yaml_1_0",
        "tosca_simple_yaml_1_0_0",
        "http://docs.oasis-open.org/tosca/ns/simple/yaml/1.0",
    ],
    title: StandardVersion::V1_0.title(),
    standard: StandardVersion::V1_0,
    profile: SIMPLE_1_0,
    late_version: Severity::Error,
    archive_needs_meta: true,
    policy_map: true,
    ..V1_2
};

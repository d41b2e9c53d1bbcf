//! The dialects for NFV and MEC of OpenStack's tosca-parser.

use toscope_base::diagnostic::Severity;

use crate::dialect::{self, Dialect, profile};

pub static NFV: Dialect = Dialect {
    names: &["tosca_simple_profile_for_nfv_1_0_0"],
    title: "TOSCA for NFV 1.0.0",
    profile: profile![on 1.0: "openstack.yaml", "nfv/1.0.0.yaml"],
    late_version: Severity::Warning,
    ..dialect::V1_0
};

pub static MEC: Dialect = Dialect {
    names: &["tosca_simple_profile_for_mec_1_0_0"],
    title: "TOSCA for MEC 1.0.0",
    profile: profile![on 1.0: "openstack.yaml", "mec/1.0.0.yaml"],
    ..NFV
};

// The built-in profiles, each a list of layers. A type in a later layer replaces the type of the
// same full name in an earlier one. The file that includes this one defines `ProfileFile` and `layer!`.

/// TOSCA Simple Profile in YAML 1.0.
pub const SIMPLE_1_0: &[ProfileFile] = &[
    layer!("simple/data.yaml"),
    layer!("simple/artifacts.yaml"),
    layer!("simple/capabilities.yaml"),
    layer!("simple/interfaces.yaml"),
    layer!("simple/relationships.yaml"),
    layer!("simple/nodes.yaml"),
    layer!("simple/policies.yaml"),
    layer!("simple/until-1.2.yaml"),
    layer!("simple/until-1.1.yaml"),
    layer!("simple/only-1.0.yaml"),
];

/// TOSCA Simple Profile in YAML 1.1.
pub const SIMPLE_1_1: &[ProfileFile] = &[
    layer!("simple/data.yaml"),
    layer!("simple/artifacts.yaml"),
    layer!("simple/capabilities.yaml"),
    layer!("simple/interfaces.yaml"),
    layer!("simple/relationships.yaml"),
    layer!("simple/nodes.yaml"),
    layer!("simple/policies.yaml"),
    layer!("simple/until-1.2.yaml"),
    layer!("simple/until-1.1.yaml"),
    layer!("simple/since-1.1.yaml"),
    layer!("simple/only-1.1.yaml"),
];

/// TOSCA Simple Profile in YAML 1.2.
pub const SIMPLE_1_2: &[ProfileFile] = &[
    layer!("simple/data.yaml"),
    layer!("simple/artifacts.yaml"),
    layer!("simple/capabilities.yaml"),
    layer!("simple/interfaces.yaml"),
    layer!("simple/relationships.yaml"),
    layer!("simple/nodes.yaml"),
    layer!("simple/policies.yaml"),
    layer!("simple/until-1.2.yaml"),
    layer!("simple/since-1.1.yaml"),
    layer!("simple/since-1.2.yaml"),
    layer!("simple/only-1.2.yaml"),
];

/// TOSCA Simple Profile in YAML 1.3.
pub const SIMPLE_1_3: &[ProfileFile] = &[
    layer!("simple/data.yaml"),
    layer!("simple/artifacts.yaml"),
    layer!("simple/capabilities.yaml"),
    layer!("simple/interfaces.yaml"),
    layer!("simple/relationships.yaml"),
    layer!("simple/nodes.yaml"),
    layer!("simple/policies.yaml"),
    layer!("simple/since-1.1.yaml"),
    layer!("simple/since-1.2.yaml"),
    layer!("simple/since-1.3.yaml"),
];

/// The 2014 draft, `tosca_simple_1.0`.
pub const DRAFT_2014: &[ProfileFile] =
    &[layer!("simple/artifacts.yaml"), layer!("simple/interfaces.yaml"), layer!("draft-2014.yaml")];

/// Stands in for any release of Alien4Cloud's `tosca-normative-types`.
pub const ALIEN: &[ProfileFile] = &[
    layer!("simple/data.yaml"),
    layer!("simple/artifacts.yaml"),
    layer!("simple/capabilities.yaml"),
    layer!("simple/interfaces.yaml"),
    layer!("simple/relationships.yaml"),
    layer!("simple/nodes.yaml"),
    layer!("simple/policies.yaml"),
    layer!("simple/until-1.2.yaml"),
    layer!("simple/until-1.1.yaml"),
    layer!("simple/only-1.0.yaml"),
    layer!("alien.yaml"),
];

/// `tosca_simple_profile_for_nfv_1_0`.
pub const NFV_1_0: &[ProfileFile] = &[
    layer!("simple/data.yaml"),
    layer!("simple/artifacts.yaml"),
    layer!("simple/capabilities.yaml"),
    layer!("simple/interfaces.yaml"),
    layer!("simple/relationships.yaml"),
    layer!("simple/nodes.yaml"),
    layer!("simple/policies.yaml"),
    layer!("simple/until-1.2.yaml"),
    layer!("simple/until-1.1.yaml"),
    layer!("simple/only-1.0.yaml"),
    layer!("nfv/1.0.yaml"),
];

/// `tosca_simple_profile_for_nfv_1_0_0`.
pub const NFV_1_0_0: &[ProfileFile] = &[
    layer!("simple/data.yaml"),
    layer!("simple/artifacts.yaml"),
    layer!("simple/capabilities.yaml"),
    layer!("simple/interfaces.yaml"),
    layer!("simple/relationships.yaml"),
    layer!("simple/nodes.yaml"),
    layer!("simple/policies.yaml"),
    layer!("simple/until-1.2.yaml"),
    layer!("simple/until-1.1.yaml"),
    layer!("simple/only-1.0.yaml"),
    layer!("openstack.yaml"),
    layer!("nfv/1.0.0.yaml"),
];

/// `tosca_simple_profile_for_mec_1_0_0`.
pub const MEC_1_0_0: &[ProfileFile] = &[
    layer!("simple/data.yaml"),
    layer!("simple/artifacts.yaml"),
    layer!("simple/capabilities.yaml"),
    layer!("simple/interfaces.yaml"),
    layer!("simple/relationships.yaml"),
    layer!("simple/nodes.yaml"),
    layer!("simple/policies.yaml"),
    layer!("simple/until-1.2.yaml"),
    layer!("simple/until-1.1.yaml"),
    layer!("simple/only-1.0.yaml"),
    layer!("openstack.yaml"),
    layer!("mec/1.0.0.yaml"),
];

/// What the named profile `aria-1.0` adds to any version of the Simple Profile.
pub const ARIA_1_0: &[ProfileFile] = &[layer!("aria.yaml")];

/// What the standard's section 9 adds to any version of the Simple Profile.
pub const NON_NORMATIVE: &[ProfileFile] = &[layer!("non-normative.yaml")];

/// The Simple Profile for TOSCA 2.0, which a file has to import.
pub const SIMPLE_2_0: ProfileFile = layer!("simple-2.0.yaml");

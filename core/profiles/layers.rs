// The built-in profiles, each a list of layers. A type in a later layer replaces the type of the
// same full name in an earlier one. The file that includes this one defines `Layer` and `layer!`.

/// TOSCA Simple Profile in YAML 1.0.
pub const SIMPLE_1_0: &[Layer] = &[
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
pub const SIMPLE_1_1: &[Layer] = &[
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
pub const SIMPLE_1_2: &[Layer] = &[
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
pub const SIMPLE_1_3: &[Layer] = &[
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

//! The mappings of a substitution in 2.0.

use toscope_yaml::Name;

/// Ties a property to an input, or an attribute to an output.
#[derive(Clone, Debug)]
pub struct ValueMapping {
    pub part: MappedPart,
    pub name: Name,
    pub parameter: Name,
}

/// Which part of the substituted node has the property or the attribute.
#[derive(Clone, Debug)]
pub enum MappedPart {
    Node,
    Capability(Name),
    /// With `all`, the parameter is a list with an entry for each relationship.
    Relationship {
        requirement: Name,
        all: bool,
    },
}

#[derive(Clone, Debug)]
pub struct RequirementMapping {
    pub name: Name,
    /// How many assignments it takes; `None` is all that remain.
    pub count: Option<u64>,
    /// Each a node template with its requirement, or a selectable node template alone.
    pub targets: Vec<(Name, Option<Name>)>,
    /// Its one target is two names, which may also be two selectable nodes.
    pub is_pair: bool,
}

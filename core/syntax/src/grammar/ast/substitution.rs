//! Substitution mappings.

use std::sync::Arc;

use toscope_yaml::{Name, Node};

use super::filter::NodeFilter;
use super::mapping::{RequirementMapping, ValueMapping};
use super::property::Assignment;

#[derive(Clone, Debug)]
pub struct SubstitutionMappings {
    pub node_type: Option<Name>,
    pub filter: Option<Arc<NodeFilter>>,
    pub properties: Vec<Mapping>,
    pub attributes: Vec<Mapping>,
    pub capabilities: Vec<Mapping>,
    pub requirements: Vec<Mapping>,
    /// 2.0 has these three in the place of `properties`, `attributes` and `requirements`.
    pub inputs: Vec<ValueMapping>,
    pub outputs: Vec<ValueMapping>,
    pub targets: Vec<RequirementMapping>,
    /// For each interface, its operations and the workflows that carry them out.
    pub interfaces: Vec<(Name, Vec<Assignment>)>,
    /// The node templates that whole interfaces are mapped to.
    pub interface_nodes: Vec<Name>,
    pub has_errors: bool,
}

/// Ties a member of the substituted type to something in the topology.
#[derive(Clone, Debug)]
pub struct Mapping {
    pub name: Name,
    /// The list that says to what; empty when values are given instead.
    pub path: Vec<Name>,
    /// A property's constant value, or an input's name without its brackets.
    pub value: Option<Node>,
    /// The value stands under the keyname `value`, and so is no input's name.
    pub is_constant: bool,
    /// The list of `path`, where it may also be the constant value of a list.
    pub list: Option<Node>,
    /// What a capability or a requirement is given, as are the attributes.
    pub properties: Vec<Assignment>,
    pub attributes: Vec<Assignment>,
}

impl Mapping {
    pub(crate) fn to(name: Name, path: Vec<Name>) -> Self {
        let (properties, attributes) = (Vec::new(), Vec::new());
        Self { name, path, value: None, is_constant: false, list: None, properties, attributes }
    }
}

//! Groups, policies and triggers.

use std::sync::Arc;

use toscope_yaml::{Name, Node};

use super::interface::InterfaceDefinition;
use super::property::Assignment;
use super::workflow::{Activity, Assertion};

#[derive(Clone, Debug)]
pub struct Group {
    pub name: Name,
    pub type_name: Option<Name>,
    pub properties: Vec<Assignment>,
    pub attributes: Vec<Assignment>,
    pub members: Vec<Name>,
    pub interfaces: Vec<Arc<InterfaceDefinition>>,
    pub has_errors: bool,
}

#[derive(Clone, Debug)]
pub struct Policy {
    pub name: Name,
    pub type_name: Option<Name>,
    pub properties: Vec<Assignment>,
    pub targets: Vec<Name>,
    pub triggers: Vec<Trigger>,
    pub has_errors: bool,
}

impl Policy {
    /// The plain properties in which some policy types list nodes, as the older NFV profiles do.
    pub const LISTING_PROPERTIES: [&str; 2] = ["targets", "members"];

    /// The strings in those properties.
    pub fn listed_in_properties(&self) -> impl Iterator<Item = Name> {
        strings_in(&self.properties, &Self::LISTING_PROPERTIES)
    }

    /// Its targets, and then what its properties list.
    pub fn applies_to(&self) -> Vec<Name> {
        self.targets.iter().cloned().chain(self.listed_in_properties()).collect()
    }
}

impl Group {
    /// What a forwarding graph of the older NFV profile passes, here or in another descriptor.
    pub fn listed_in_properties(&self) -> impl Iterator<Item = Name> {
        let is_graph = self.type_name.as_ref().is_some_and(|it| it.ends_with("VNFFG"));
        let lists = &["dependent_virtual_link", "connection_point", "constituent_vnfs"];
        strings_in(if is_graph { &self.properties } else { &[] }, lists)
    }
}

fn strings_in(properties: &[Assignment], lists: &[&str]) -> impl Iterator<Item = Name> {
    let values = properties.iter().filter(|it| lists.contains(&it.name.as_str()));
    let items = values.flat_map(|it| it.value.items().unwrap_or(std::slice::from_ref(&it.value)));
    items.filter(|it| it.is_string()).filter_map(Name::of)
}

#[derive(Clone, Debug)]
pub struct Trigger {
    pub name: Name,
    /// It may be a notification of a target.
    pub event: Option<Name>,
    /// Of its target filter: a node template or a node type, and then a requirement and a
    /// capability.
    pub node: Option<Name>,
    pub requirement: Option<Name>,
    pub capability: Option<Name>,
    /// In 2.0, an expression.
    pub condition: Option<Node>,
    /// Before that, every assertion of its condition, however they are combined.
    pub assertions: Vec<Assertion>,
    /// For how long the condition has to hold.
    pub period: Option<Assignment>,
    pub schedule: Option<Assignment>,
    pub actions: Vec<Activity>,
}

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

#[derive(Clone, Debug)]
pub struct Trigger {
    pub name: Name,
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

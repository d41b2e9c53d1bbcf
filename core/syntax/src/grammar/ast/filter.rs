//! Node filters.

use toscope_base::source::Span;
use toscope_yaml::{Name, Node};

use super::constraint::Constraint;

#[derive(Debug)]
pub struct NodeFilter {
    /// Of its keyname.
    pub place: Span,
    pub properties: Vec<PropertyFilter>,
    /// Each by the name of a capability or of a capability type.
    pub capabilities: Vec<(Name, Vec<PropertyFilter>)>,
    /// All that a filter of 2.0 has.
    pub condition: Option<Node>,
}

#[derive(Debug)]
pub struct PropertyFilter {
    pub name: Name,
    pub constraints: Vec<Constraint>,
}

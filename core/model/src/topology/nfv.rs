//! The ids by which ETSI SOL001 ties a node to a descriptor and to one of its flavours.
//!
//! Its early releases give an id as a constant among the mapped properties, and the later ones as
//! a substitution filter. A descriptor with one flavour may have it on its VNF node alone.

use toscope_syntax::dialect;
use toscope_syntax::grammar::{Call, Constraint, Function, NodeFilter, Operator};
use toscope_yaml::Node;

use super::Topology;
use crate::types::Types;
use crate::value::EvalBudget;

pub(super) const FLAVOUR_ID: &str = "flavour_id";
pub(super) const DESCRIPTOR_ID: &str = "descriptor_id";

impl Topology {
    /// The id of the deployment flavour that it describes.
    pub fn flavour_id(&self, types: &Types) -> Option<String> {
        self.own_id(types, FLAVOUR_ID)
    }

    /// What it says that `property` is, for the node that it stands in for.
    pub(super) fn own_id(&self, types: &Types, property: &str) -> Option<String> {
        self.demanded_id(property).and_then(Node::text).map(Into::into).or_else(|| {
            let offered = self.offered_type_name(types)?;
            let inner = self.nodes.iter().position(|it| it.type_name(types) == offered)?;
            self.id_of(types, &EvalBudget::with_steps(0), inner, property)
        })
    }

    /// The one value that its mappings allow for `property`.
    pub(crate) fn demanded_id(&self, property: &str) -> Option<&Node> {
        let mappings = self.template.substitution_mappings.as_ref()?;
        let mapping = mappings.properties.iter().find(|it| it.name.as_str() == property);
        let constant = mapping.and_then(|it| self.constant_of(it));
        let filtered = mappings.filter.as_ref().and_then(|it| filtered_id(it, property));
        filtered.filter(|it| it.scalar().is_some()).or(constant)
    }

    pub(super) fn id_of(
        &self,
        types: &Types,
        budget: &EvalBudget,
        node: usize,
        property: &str,
    ) -> Option<String> {
        let value = self.public_value(types, budget, node, None, property)?.datum?;
        value.scalar_text().filter(|it| !it.is_empty())
    }
}

fn filtered_id<'a>(filter: &'a NodeFilter, property: &str) -> Option<&'a Node> {
    let filters = filter.properties.iter().filter(|it| it.name.as_str() == property);
    let only = |constraint: &'a Constraint| match constraint.plain()? {
        (Operator::Equal, value) => Some(value),
        (Operator::ValidValues, values) if let Some([only]) = values.items() => Some(only),
        _ => None,
    };
    let of_properties = filters.flat_map(|it| &it.constraints).find_map(only);
    of_properties.or_else(|| equated(filter.condition.as_ref()?, property))
}

/// What a condition of 2.0 holds `property` equal to.
fn equated<'a>(condition: &'a Node, property: &str) -> Option<&'a Node> {
    let call = Call::of(condition, &dialect::V2_0)?;
    let reads = |node: &Node| {
        let call = Call::of(node, &dialect::V2_0).filter(|it| it.function == Function::GetProperty);
        call.is_some_and(|it| matches!(it.arguments(), [_, name] if name.text() == Some(property)))
    };
    match (call.function, call.arguments()) {
        (Function::And, parts) => parts.iter().find_map(|it| equated(it, property)),
        (Function::Equal, [left, right]) if reads(left) => Some(right),
        (Function::Equal, [left, right]) if reads(right) => Some(left),
        _ => None,
    }
}

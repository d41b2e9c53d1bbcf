//! The values that a filter or an allocation may count on before deployment.

use toscope_syntax::grammar::Assignment;
use toscope_yaml::Node;

use super::{Entity, InputValues, Scope, Topology, TopologyResolver};
use crate::types::{Property, Schema, Types};
use crate::value::{Datum, EvalBudget, Evaluator};

#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub types: &'a Types,
    pub budget: &'a EvalBudget,
    pub topology: &'a Topology,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A target that is named is judged.
    Check(InputValues),
    /// Inputs have their values or their defaults.
    Matching,
    /// As for matching. What the abstract node leaves unset, the substitute does not get.
    Substitution,
}

/// Why a value is not known.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Absence {
    /// Nor will a deployment supply it.
    Unset,
    AwaitsDeployment,
}

impl<'a> Facts<'a> {
    /// A list or a map may have parts that are not known.
    pub(super) fn value(
        &self,
        this: Entity,
        schema: Option<&Schema>,
        node: &Node,
    ) -> Result<Datum, Absence> {
        let resolver = TopologyResolver {
            scope: Scope { types: self.types, topology: Some(self.topology), this: Some(this) },
            inputs: match self.purpose {
                Purpose::Check(inputs) => inputs,
                _ => InputValues::GivenOrDefault,
            },
        };
        let mut evaluator = Evaluator::new(self.types, self.budget);
        match evaluator.value(&resolver, schema, node) {
            Datum::Deferred(_) if evaluator.trace.awaits_deployment => {
                Err(Absence::AwaitsDeployment)
            }
            Datum::Deferred(_) => Err(Absence::Unset),
            value => Ok(value),
        }
    }

    /// The value of a property of `node` or of one of its capabilities, and where it is written.
    pub(super) fn property<'n>(
        &self,
        node: usize,
        property: &'n Property,
        assigned: &'n [Assignment],
    ) -> Result<(Datum, &'n Node), Absence> {
        // An orchestrator fills in what an abstract node leaves out.
        let is_open = self.purpose != Purpose::Substitution
            && self.topology.nodes[node].template.is_abstract();
        let own = Assignment::find(assigned, property.name()).map(|it| &it.value);
        let scope = Scope { types: self.types, topology: Some(self.topology), this: None };
        let absence = if is_open { Absence::AwaitsDeployment } else { Absence::Unset };
        let written = scope.value_of(Entity::Node(node), property, own).ok_or(absence)?;
        Ok((self.value(Entity::Node(node), Some(&property.schema), written)?, written))
    }

    /// What `node` assigns to the properties of a capability.
    pub(super) fn assigned_in(&self, node: usize, capability: &str) -> &'a [Assignment] {
        self.topology.nodes[node].template.capability(capability).map_or(&[], |it| &it.properties)
    }
}

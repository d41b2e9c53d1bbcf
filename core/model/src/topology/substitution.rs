//! Which topologies could stand in for an abstract node (1.3, sections 2.10 and 3.8.13; 2.0, Substitution).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_syntax::grammar::{Assignment, MappedPart, Mapping, SubstitutionMappings};
use toscope_yaml::Name;

use super::facts::{Facts, Purpose};
use super::filter::FilterFailure;
use super::{Entity, Topology, named_type};
use crate::types::{TypeId, Types};
use crate::value::EvalBudget;
use crate::workspace::Unit;

/// Why a topology for a related type cannot substitute a node.
pub enum SubstitutionMismatch<'a> {
    /// It is for this ancestor of the node's type, and so lacks what the type adds.
    Ancestor(TypeId),
    Filter(FilterFailure<'a>),
    /// The node uses this capability or requirement, and nothing is mapped to it.
    Unmapped(&'static str, &'a Name),
    /// This input needs a value, and no property gives it one.
    UnmappedInput(&'a Name),
}

impl Topology {
    /// Whether the substitution mappings hand a requirement of this node to the outside.
    pub fn is_mapped(&self, node: usize, requirement: &str) -> bool {
        let (Some(mappings), node) =
            (&self.template.substitution_mappings, self.nodes[node].name())
        else {
            return false;
        };
        mappings.requirements.iter().any(|it| matches!(&it.path[..], [to, member, ..] if to == node && member.as_str() == requirement))
            || mappings.targets.iter().flat_map(|it| &it.targets).any(|(to, member)| to == node && member.as_deref() == Some(requirement))
    }

    /// The other files whose topologies are for the type of `node` or for a related one.
    pub fn substitutes<'a>(
        &'a self,
        types: &'a Types,
        budget: &'a EvalBudget,
        node: usize,
    ) -> impl Iterator<Item = (&'a Unit, Result<(), SubstitutionMismatch<'a>>)> {
        let units = types.graph().units.with_topology();
        units.filter_map(move |unit| Some((unit, self.verdict_on(types, budget, node, unit)?)))
    }

    /// `None` unless `unit` has another topology, for the type of `node` or for a related one.
    pub(super) fn verdict_on<'a>(
        &'a self,
        types: &'a Types,
        budget: &EvalBudget,
        node: usize,
        unit: &'a Unit,
    ) -> Option<Result<(), SubstitutionMismatch<'a>>> {
        let other =
            unit.template.topology.as_ref().filter(|it| !Arc::ptr_eq(it, &self.template))?;
        let mappings = other.substitution_mappings.as_ref()?;
        let wanted = self.nodes[node].ty;
        let offered = named_type(types, TypeKind::Node, mappings.node_type.as_ref());
        if !types.derives(offered, wanted) {
            let mismatch = SubstitutionMismatch::Ancestor(offered);
            return types.derives(wanted, offered).then_some(Err(mismatch));
        }
        let is_given = |input: &Name| {
            let named = |it: &Mapping| {
                it.path.first() == Some(input)
                    || it.value.as_ref().and_then(|it| it.text()) == Some(input)
            };
            mappings.properties.iter().any(named)
                || mappings.inputs.iter().any(|it| it.parameter == *input)
                || types[offered].properties.get(input).is_some()
                    && !unit.template.dialect.has_expressions()
        };
        let inputs = types.properties(&Default::default(), &other.inputs, None);
        let mut names = other.inputs.iter().map(|it| &it.name);
        let unmapped_input =
            names.find(|it| inputs.get(it).is_some_and(|it| it.needs_value()) && !is_given(it));
        let of_inputs =
            unmapped_input.map_or(Ok(()), |it| Err(SubstitutionMismatch::UnmappedInput(it)));
        Some(self.suits(types, budget, node, mappings).and(of_inputs))
    }

    /// The node template and its member that a requirement of the substituted node is mapped to.
    pub fn mapped_requirement(&self, name: &str) -> Option<(usize, Option<&Name>)> {
        let mappings = self.template.substitution_mappings.as_ref()?;
        let mut targets = mappings.targets.iter().filter(|it| it.name.as_str() == name);
        match (targets.next().map(|it| &it.targets[..]), targets.next()) {
            (Some([(node, member)]), None) => Some((self.node_named(node)?, member.as_ref())),
            (Some(_), _) => None,
            (None, _) => self.mapped_member(&mappings.requirements, name),
        }
    }

    /// The same for a capability.
    pub fn mapped_capability(&self, name: &str) -> Option<(usize, Option<&Name>)> {
        self.mapped_member(&self.template.substitution_mappings.as_ref()?.capabilities, name)
    }

    fn mapped_member<'a>(
        &self,
        all: &'a [Mapping],
        name: &str,
    ) -> Option<(usize, Option<&'a Name>)> {
        let path = &all.iter().find(|it| it.name.as_str() == name)?.path;
        Some((self.node_named(path.first()?)?, path.get(1)))
    }

    fn suits<'a>(
        &'a self,
        types: &'a Types,
        budget: &EvalBudget,
        node: usize,
        mappings: &'a SubstitutionMappings,
    ) -> Result<(), SubstitutionMismatch<'a>> {
        let (template, this) = (&self.nodes[node].template, Entity::Node(node));
        if let Some(filter) = &mappings.filter {
            Facts { types, budget, topology: self, purpose: Purpose::Substitution }
                .passes(filter, node, this, this)
                .map_err(SubstitutionMismatch::Filter)?;
        }
        // Before filters, a constant in a property's mapping chose among the substitutes (3.8.8.3).
        for mapping in &mappings.properties {
            let constant =
                mapping.value.as_ref().filter(|it| it.scalar().is_some() && mapping.is_constant);
            let own = Assignment::find(&template.properties, &mapping.name)
                .filter(|it| it.value.scalar().is_some());
            if let Some((constant, _)) =
                constant.zip(own).filter(|(constant, own)| constant.text() != own.value.text())
            {
                return Err(SubstitutionMismatch::Filter(FilterFailure::Differs(
                    &mapping.name,
                    constant,
                )));
            }
        }
        // Nobody maps what every node has.
        let of_root = types.built_in(TypeKind::Node, "Root").map(|root| &types[root]);
        let mapped = |name: &Name| {
            mappings.requirements.iter().any(|it| it.name == *name)
                || mappings.targets.iter().any(|it| it.name == *name)
                || mappings.inputs.iter().any(|it| matches!(&it.part, MappedPart::Relationship { requirement, .. } if requirement == name))
                || of_root.is_some_and(|root| root.requirements.get(name).is_some())
        };
        if let Some(lost) = template.requirements.iter().find(|it| !mapped(&it.name)) {
            return Err(SubstitutionMismatch::Unmapped("requirement", &lost.name));
        }
        let mut used = self
            .relationships_to(node)
            .into_iter()
            .filter_map(|it| Some(&it.capability.as_ref()?.name));
        let mapped = |name: &Name| {
            mappings.capabilities.iter().any(|it| it.name == *name)
                || of_root.is_some_and(|root| root.capabilities.get(name).is_some())
        };
        used.find(|name| !mapped(name))
            .map_or(Ok(()), |lost| Err(SubstitutionMismatch::Unmapped("capability", lost)))
    }
}

//! Whether a node passes a node filter (1.3, section 3.6.5; 2.0, Node Filter Definition).

use toscope_base::TypeKind;
use toscope_syntax::grammar::{Call, Constraint, NodeFilter, PropertyFilter};
use toscope_yaml::{Name, Node};

use super::facts::{Absence, Facts};
use super::{Entity, Relationship, Topology};
use crate::types::{Capability, Schema};
use crate::value::{Datum, NoTopology, violated_among};

pub enum FilterFailure<'a> {
    NoCapability(&'a Name),
    Unset(&'a Name),
    /// The property, its value, and the constraint of the filter that it violates.
    Violates(&'a Name, Datum, Constraint),
    /// The property, and the constant that a substitution wants it to be.
    Differs(&'a Name, &'a Node),
    /// The part of a condition that is false.
    False(Node),
    /// The part of a condition that cannot become true, as when it reads an unset property.
    NeverTrue(Node),
    /// Only a deployment can tell.
    Undecided,
}

/// A property as the filters of 1.x see it.
pub(super) struct FilteredValue<'a> {
    pub value: Datum,
    /// The value as if it were written out.
    pub node: Node,
    pub schema: &'a Schema,
}

impl Topology {
    /// Those of its definition, then that of its assignment.
    pub fn filters<'a>(
        &'a self,
        relationship: &'a Relationship,
    ) -> impl Iterator<Item = &'a NodeFilter> {
        let defined = relationship.definition.iter().flat_map(|it| &it.filters);
        defined.chain(&self.assignment(relationship).node_filter).map(|it| &**it)
    }
}

impl<'a> Facts<'a> {
    /// `SELF` means `requirer` in the operands of 1.x, and `subject` in a condition of 2.0.
    pub(super) fn passes<'f>(
        &self,
        filter: &'f NodeFilter,
        node: usize,
        requirer: Entity,
        subject: Entity,
    ) -> Result<(), FilterFailure<'f>> {
        all(self.verdicts(filter, node, requirer, subject))
    }

    /// Like `passes`, but only a value that is known and wrong counts against the node.
    pub fn violation<'f>(
        &self,
        filter: &'f NodeFilter,
        node: usize,
        requirer: Entity,
        subject: Entity,
    ) -> Option<FilterFailure<'f>> {
        let mut verdicts = self.verdicts(filter, node, requirer, subject).filter_map(Result::err);
        verdicts.find(|it| matches!(it, FilterFailure::False(_) | FilterFailure::Violates(..)))
    }

    /// One for each part of the filter.
    fn verdicts<'f>(
        &self,
        filter: &'f NodeFilter,
        node: usize,
        requirer: Entity,
        subject: Entity,
    ) -> impl Iterator<Item = Result<(), FilterFailure<'f>>> {
        let parts = filter.condition.iter().flat_map(Constraint::of_clause);
        let parts = parts.map(move |part| match self.value(subject, None, &part.operand) {
            Ok(Datum::Boolean(true)) => Ok(()),
            Ok(Datum::Boolean(false)) => Err(FilterFailure::False(part.operand)),
            Err(Absence::AwaitsDeployment) => Err(FilterFailure::Undecided),
            _ => Err(FilterFailure::NeverTrue(part.operand)),
        });
        let properties =
            filter.properties.iter().map(move |it| self.meets(it, node, None, requirer));
        let capabilities = filter.capabilities.iter().map(move |(name, filters)| {
            let verdicts = self.filtered_capabilities(node, name).map(|capability| {
                all(filters.iter().map(|it| self.meets(it, node, Some(capability), requirer)))
            });
            let rank = |verdict: &Result<_, _>| match verdict {
                Ok(()) => 0,
                Err(FilterFailure::Undecided) => 1,
                Err(_) => 2,
            };
            verdicts.min_by_key(rank).unwrap_or(Err(FilterFailure::NoCapability(name)))
        });
        parts.chain(properties).chain(capabilities)
    }

    /// 3.6.5.4: `name` is a capability's first, and then a type's.
    pub(super) fn filtered_capabilities(
        &self,
        node: usize,
        name: &Name,
    ) -> impl Iterator<Item = &'a Capability> + use<'a> {
        let types = self.types;
        let offered = &types[self.topology.nodes[node].ty].capabilities;
        let named = offered.get(name);
        let wanted = if named.is_none() { types.lookup(TypeKind::Capability, name) } else { None };
        let of_type = wanted
            .into_iter()
            .flat_map(move |wanted| offered.iter().filter(move |it| types.derives(it.ty, wanted)));
        named.into_iter().chain(of_type).map(|it| &**it)
    }

    pub(super) fn filtered_value(
        &self,
        node: usize,
        capability: Option<&'a Capability>,
        name: &Name,
    ) -> Result<FilteredValue<'a>, Absence> {
        let (types, holder) = (self.types, &self.topology.nodes[node]);
        let ty = &types[capability.map_or(holder.ty, |it| it.ty)];
        let (properties, attributes, assigned) = match capability {
            Some(it) => (&it.properties, &it.attributes, self.assigned_in(node, &it.name)),
            None => (&ty.properties, &ty.attributes, &holder.template.properties[..]),
        };
        let Some(property) = properties.get(name) else {
            let may_come = !ty.complete || attributes.get(name).is_some();
            return Err(if may_come { Absence::AwaitsDeployment } else { Absence::Unset });
        };
        let (value, written) = self.property(node, property, assigned)?;
        let node = value.to_node(written.span(), false).ok_or(Absence::AwaitsDeployment)?;
        Ok(FilteredValue { value, node, schema: &property.schema })
    }

    /// The operand of a constraint with its calls evaluated, if they can be.
    pub(super) fn operand(&self, constraint: &Constraint, requirer: Entity) -> Option<Node> {
        let written = &constraint.operand;
        if !Call::is_within(written, self.types.graph().dialect_at(written)) {
            return Some(written.clone());
        }
        self.value(requirer, None, written).ok()?.to_node(written.span(), false)
    }

    fn meets<'f>(
        &self,
        PropertyFilter { name, constraints }: &'f PropertyFilter,
        node: usize,
        capability: Option<&'a Capability>,
        requirer: Entity,
    ) -> Result<(), FilterFailure<'f>> {
        let FilteredValue { value, node, schema } =
            match self.filtered_value(node, capability, name) {
                Ok(found) => found,
                Err(Absence::Unset) => return Err(FilterFailure::Unset(name)),
                Err(Absence::AwaitsDeployment) => return Err(FilterFailure::Undecided),
            };
        let evaluated = |it: &Constraint| {
            Some(Constraint { operand: self.operand(it, requirer)?, ..it.clone() })
        };
        let known: Vec<_> = constraints.iter().filter_map(evaluated).collect();
        match violated_among(self.types, self.budget, &NoTopology, schema, &known, &node) {
            Some(constraint) => Err(FilterFailure::Violates(name, value, constraint.clone())),
            None if known.len() < constraints.len() => Err(FilterFailure::Undecided),
            None => Ok(()),
        }
    }
}

/// The first failure that is sure, and otherwise undecided if one of them is.
pub(super) fn all<'f>(
    verdicts: impl Iterator<Item = Result<(), FilterFailure<'f>>>,
) -> Result<(), FilterFailure<'f>> {
    let mut result = Ok(());
    for verdict in verdicts {
        match verdict {
            Ok(()) => {}
            Err(FilterFailure::Undecided) => result = verdict,
            Err(_) => return verdict,
        }
    }
    result
}

//! Whether a node passes a node filter (1.3, section 3.6.5; 2.0, Node Filter Definition).

use toscope_base::TypeKind;
use toscope_syntax::grammar::{Assignment, Constraint, NodeFilter, PropertyFilter};
use toscope_yaml::{Name, Node};

use super::{Entity, Relationship, Scope, Topology, TopologyResolver};
use crate::types::{Members, Property, Types};
use crate::value::{Datum, EvalBudget, Evaluator, NoTopology, violated_among};

pub enum FilterFailure<'a> {
    NoCapability(&'a Name),
    Unset(&'a Name),
    /// The property, its value, and the constraint of the filter that it violates.
    Violates(&'a Name, Datum, Constraint),
    /// The property, and the constant that a substitution wants it to be.
    Differs(&'a Name, &'a Node),
    /// The part of a condition that is false.
    False(Node),
    /// Only a deployment can tell.
    Undecided,
}

impl Topology {
    /// Those of its definition, then that of its assignment.
    pub fn filters<'a>(
        &'a self,
        relationship: &'a Relationship,
    ) -> impl Iterator<Item = &'a NodeFilter> {
        let defined =
            relationship.definition.iter().flat_map(|it| &it.refinements).map(|it| &it.node_filter);
        defined.chain([&self.assignment(relationship).node_filter]).filter_map(Option::as_deref)
    }

    /// `SELF` means `requirer` in the operands of 1.x, and `subject` in a condition of 2.0.
    pub fn passes<'f>(
        &self,
        types: &Types,
        budget: &EvalBudget,
        filter: &'f NodeFilter,
        node: usize,
        requirer: Entity,
        subject: Entity,
    ) -> Result<(), FilterFailure<'f>> {
        let at = |this| TopologyResolver {
            scope: Scope { types, topology: Some(self), this: Some(this) },
            use_defaults: true,
        };
        let mut undecided = false;
        for part in filter.condition.iter().flat_map(Constraint::of_clause) {
            match Evaluator::for_check(types, budget, None)
                .value(&at(subject), None, &part.operand)
                .as_bool()
            {
                Some(false) => return Err(FilterFailure::False(part.operand)),
                verdict => undecided |= verdict.is_none(),
            }
        }
        let (template, ty) = (&self.nodes[node].template, &types[self.nodes[node].ty]);
        let matcher = PropertyMatcher {
            types,
            budget,
            holder: at(Entity::Node(node)),
            requirer: at(requirer),
        };
        matcher.properties(&filter.properties, &ty.properties, &template.properties)?;
        for (name, filters) in &filter.capabilities {
            // 3.6.5.4: a capability's name first, and then a type's.
            let wanted = types
                .lookup(TypeKind::Capability, name)
                .filter(|_| ty.capabilities.get(name).is_none());
            let offered = ty.capabilities.iter().filter(|it| {
                wanted.map_or(it.name == *name, |wanted| types.derives(it.ty, wanted))
            });
            let verdicts = offered.map(|it| {
                let assigned = template.capability(&it.name).map_or(&[][..], |it| &it.properties);
                matcher.properties(filters, &it.properties, assigned)
            });
            verdicts
                .reduce(|first, next| first.or_else(|failure| next.or(Err(failure))))
                .ok_or(FilterFailure::NoCapability(name))??;
        }
        if undecided { Err(FilterFailure::Undecided) } else { Ok(()) }
    }
}

struct PropertyMatcher<'a> {
    types: &'a Types,
    budget: &'a EvalBudget,
    holder: TopologyResolver<'a>,
    requirer: TopologyResolver<'a>,
}

impl PropertyMatcher<'_> {
    fn properties<'f>(
        &self,
        filters: &'f [PropertyFilter],
        defined: &Members<Property>,
        assigned: &[Assignment],
    ) -> Result<(), FilterFailure<'f>> {
        for PropertyFilter { name, constraints } in filters {
            let property = defined.get(name).ok_or(FilterFailure::Unset(name))?;
            let written =
                Assignment::find(assigned, name).map(|it| &it.value).filter(|it| !it.is_null());
            let written = written.or(property.preset.as_ref()).ok_or(FilterFailure::Unset(name))?;
            let value = Evaluator::for_check(self.types, self.budget, None).value(
                &self.holder,
                Some(&property.schema),
                written,
            );
            let node = value.to_node(written.span(), false).ok_or(FilterFailure::Undecided)?;
            let constraints: Vec<_> = constraints
                .iter()
                .map(|it| self.with_evaluated_operand(it))
                .collect::<Option<_>>()
                .ok_or(FilterFailure::Undecided)?;
            if let Some(constraint) = violated_among(
                self.types,
                self.budget,
                &NoTopology,
                &property.schema,
                &constraints,
                &node,
            ) {
                return Err(FilterFailure::Violates(name, value, constraint.clone()));
            }
        }
        Ok(())
    }

    /// The constraint with the calls in its operand evaluated.
    fn with_evaluated_operand(&self, constraint: &Constraint) -> Option<Constraint> {
        let written = &constraint.operand;
        if !toscope_syntax::grammar::Call::is_within(
            written,
            self.types.graph().dialect_at(written),
        ) {
            return Some(constraint.clone());
        }
        let operand = Evaluator::for_check(self.types, self.budget, None).value(
            &self.requirer,
            None,
            written,
        );
        Some(Constraint { operand: operand.to_node(written.span(), false)?, ..constraint.clone() })
    }
}

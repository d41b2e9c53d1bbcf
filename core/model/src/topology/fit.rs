//! Whether one node can be the target of a requirement, and if not, why.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_syntax::grammar::Restriction;

use super::allocation::Shortfall;
use super::facts::{Facts, Purpose};
use super::filter::{self, FilterFailure};
use super::ledger::Ledger;
use super::{Entity, Relationship, Target, Topology};
use crate::types::{Capability, TypeId, Types};
use crate::value::EvalBudget;

/// Why a node cannot be the target of a requirement.
pub enum Mismatch<'a> {
    NodeType(TypeId),
    /// It has no capability of the wanted name or type.
    Capability,
    /// The capability, or the relationship's type, is not for these two.
    Restricted,
    /// The target is looked for outside the template.
    External,
    /// It is hosted on the node that asks for a host.
    HostedOnSource,
    Filter(FilterFailure<'a>),
    Allocation(Shortfall<'a>),
}

impl Mismatch<'_> {
    /// The node may yet fit, by values that only a deployment has.
    pub fn is_undecided(&self) -> bool {
        matches!(
            self,
            Self::Filter(FilterFailure::Undecided) | Self::Allocation(Shortfall::Undecided(_))
        )
    }
}

impl Topology {
    /// The relationship as it would be with `node` for its target. `None` for its own source.
    pub fn try_target<'a>(
        &'a self,
        types: &'a Types,
        budget: &EvalBudget,
        open: &'a Relationship,
        node: usize,
    ) -> Option<Result<Relationship, Mismatch<'a>>> {
        let fit = || {
            let candidate = open.ending_at(node, self.offered_capability(types, open, node)?);
            if self.assignment(open).prefers_external() {
                return Err(Mismatch::External);
            }
            if !self.serves_own_template(node, candidate.capability.as_deref()) {
                return Err(Mismatch::Restricted);
            }
            let mut hosts = std::iter::successors(Some(node), |&it| self.host_of(it));
            if open.hosts && hosts.any(|it| it == open.source) {
                return Err(Mismatch::HostedOnSource);
            }
            // The present target has had its share taken.
            let ledger = Some(&self.allocated).filter(|_| open.target != candidate.target);
            self.fit_values(types, budget, ledger, open, candidate)
        };
        (node != open.source).then(fit)
    }

    /// The node types that a target has to be of: the assignment's, then the definition's.
    pub fn wanted_types(
        &self,
        types: &Types,
        relationship: &Relationship,
    ) -> impl Iterator<Item = TypeId> {
        let written = self
            .assignment(relationship)
            .node
            .as_ref()
            .and_then(|it| types.lookup(TypeKind::Node, it));
        written.into_iter().chain(relationship.definition.as_ref().and_then(|it| it.node))
    }

    /// The capability at which `open` would end, as far as types alone decide.
    pub(super) fn offered_capability(
        &self,
        types: &Types,
        open: &Relationship,
        node: usize,
    ) -> Result<Option<Arc<Capability>>, Mismatch<'static>> {
        let (ty, source, assignment) =
            (self.nodes[node].ty, self.nodes[open.source].ty, self.assignment(open));
        if let Some(wanted) =
            self.wanted_types(types, open).find(|&wanted| !types.derives(ty, wanted))
        {
            return Err(Mismatch::NodeType(wanted));
        }
        let capability = self.choose_capability(types, &open.ending_at(node, None), assignment);
        let required = open.definition.as_ref().and_then(|definition| definition.capability);
        // Every node has what `dependency` asks for, so naming another capability says more, not less.
        let general = |wanted| {
            types.built_in(TypeKind::Capability, "Node").is_some_and(|it| types.derives(it, wanted))
        };
        match &capability {
            None if required.is_some() || assignment.capability.is_some() => {
                return Err(Mismatch::Capability);
            }
            Some(it)
                if required
                    .is_some_and(|wanted| !types.derives(it.ty, wanted) && !general(wanted)) =>
            {
                return Err(Mismatch::Capability);
            }
            Some(it) => {
                let sources = it.valid_source_types.as_deref();
                // Orchestrators ignore the short lists of the normative types.
                let binding = sources.filter(|all| all.iter().any(|&it| !types[it].built_in));
                let takes = open.ty.is_none_or(|ty| {
                    types.may_be_among(ty, it.valid_relationship_types.as_deref())
                });
                if !types.may_be_among(source, binding) || !takes {
                    return Err(Mismatch::Restricted);
                }
            }
            None => {}
        }
        if open.ty.is_some_and(|it| {
            !types.may_be_among(ty, types[it].restriction(Restriction::TargetNodes))
        }) {
            return Err(Mismatch::Restricted);
        }
        Ok(capability)
    }

    pub(super) fn serves_own_template(&self, node: usize, capability: Option<&Capability>) -> bool {
        let assigned = capability.and_then(|it| self.nodes[node].template.capability(&it.name));
        assigned.is_none_or(|it| !it.is_only_external())
    }

    /// Holds `candidate`, which is `open` with a target, against the filters and the allocation.
    pub(super) fn fit_values<'a>(
        &'a self,
        types: &Types,
        budget: &EvalBudget,
        ledger: Option<&Ledger>,
        open: &'a Relationship,
        candidate: Relationship,
    ) -> Result<Relationship, Mismatch<'a>> {
        let Target::Node(node) = candidate.target else { return Err(Mismatch::Capability) };
        let facts = Facts { types, budget, topology: self, purpose: Purpose::Matching };
        let (source, subject) = (Entity::Node(open.source), Entity::Relationship(&candidate));
        let passes =
            filter::all(self.filters(open).map(|it| facts.passes(it, node, source, subject)));
        let passes = passes.map_err(Mismatch::Filter);
        if let Some(ledger) = ledger
            && passes.as_ref().err().is_none_or(Mismatch::is_undecided)
        {
            let allocation = &self.assignment(open).allocation;
            facts.has_room(ledger, &candidate, allocation).map_err(Mismatch::Allocation)?;
        }
        passes.map(|()| candidate)
    }

    /// Whether a node that does not fit has at least the wanted type or the wanted capability.
    pub fn is_near_miss(
        &self,
        types: &Types,
        open: &Relationship,
        node: usize,
        mismatch: &Mismatch,
    ) -> bool {
        let is_special = |ty: TypeId| {
            types[ty].parent.is_some() && types.built_in(TypeKind::Capability, "Node") != Some(ty)
                || !types[ty].built_in
        };
        match mismatch {
            Mismatch::NodeType(_) => {
                let candidate = open.ending_at(node, None);
                self.choose_capability(types, &candidate, self.assignment(open))
                    .is_some_and(|it| is_special(it.ty))
            }
            Mismatch::Capability => self.wanted_types(types, open).any(is_special),
            _ => true,
        }
    }
}

impl Relationship {
    pub(super) fn ending_at(&self, node: usize, capability: Option<Arc<Capability>>) -> Self {
        Self { target: Target::Node(node), capability, matched: true, ..self.clone() }
    }
}

//! Finds targets for the requirement assignments that name none (1.3, section 3.8.2; 2.0, Requirement Fulfillment).

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use toscope_base::TypeKind;
use toscope_syntax::grammar::Restriction;

use super::filter::FilterFailure;
use super::{Entity, OpenReason, Relationship, Target, Topology};
use crate::types::{TypeId, Types};
use crate::value::EvalBudget;

/// How many nodes may be tried in all, where one with a filter counts as many. Requirements past
/// it stay open.
const ATTEMPTS: usize = 2_000_000;
const FILTER_COST: usize = 4;

/// Why a node cannot be the target of a requirement.
pub enum Mismatch<'a> {
    NodeType(TypeId),
    /// It has no capability of the wanted name or type.
    Capability,
    /// The capability, or the relationship's type, is not for these two.
    Restricted,
    /// It is hosted on the node that asks for a host.
    HostedOnSource,
    Filter(FilterFailure<'a>),
}

impl Topology {
    /// Gives each open relationship that has just one candidate that target.
    pub fn match_requirements(&mut self, types: &Types, budget: &EvalBudget) {
        let mut attempts_left = ATTEMPTS;
        let mut by_type = IndexMap::<TypeId, Vec<usize>, FxBuildHasher>::default();
        self.nodes
            .iter()
            .enumerate()
            .for_each(|(index, node)| by_type.entry(node.ty).or_default().push(index));
        for index in 0..self.relationships.len() {
            let open = &self.relationships[index];
            if !self.is_matchable(open) {
                continue;
            }
            let cost = if self.filters(open).next().is_some() { FILTER_COST } else { 1 };
            let wanted: Vec<_> = self.wanted_types(types, open).collect();
            attempts_left = attempts_left.saturating_sub(by_type.len());
            let of_type = by_type
                .iter()
                .take(attempts_left)
                .filter(|(ty, _)| wanted.iter().all(|&it| types.derives(**ty, it)));
            let affordable =
                of_type.flat_map(|(_, nodes)| nodes.iter().copied()).take_while(|_| {
                    attempts_left = attempts_left.saturating_sub(cost);
                    attempts_left > 0
                });
            let mut fitting =
                affordable.filter_map(|node| self.try_target(types, budget, open, node)?.ok());
            let (first, second) = (fitting.next(), fitting.next());
            self.relationships[index].open_reason = match second {
                Some(_) => OpenReason::Several,
                None if attempts_left == 0 => OpenReason::NotSearched,
                None => OpenReason::NoCandidate,
            };
            let Some(matched) = first.filter(|_| second.is_none() && attempts_left > 0) else {
                continue;
            };
            if let Target::Node(target) = matched.target {
                self.graph.add_edge((matched.source as u32).into(), (target as u32).into(), index);
            }
            if matched.hosts {
                self.nodes[matched.source].hosting.get_or_insert(index);
            }
            self.relationships[index] = matched;
        }
    }

    /// Whether it names no node template, and enough is known of what it wants.
    pub fn is_matchable(&self, relationship: &Relationship) -> bool {
        let assignment = self.assignment(relationship);
        let asks = relationship.definition.is_some()
            || assignment.node.is_some()
            || assignment.capability.is_some();
        (relationship.matched || matches!(relationship.target, Target::Open(_)))
            && asks
            && !assignment.has_errors
            && !self.is_mapped(relationship.source, &assignment.name)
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

    /// The relationship as it would be with `node` for its target. `None` for its own source.
    pub fn try_target<'a>(
        &'a self,
        types: &'a Types,
        budget: &EvalBudget,
        open: &'a Relationship,
        node: usize,
    ) -> Option<Result<Relationship, Mismatch<'a>>> {
        (node != open.source).then(|| self.with_target(types, budget, open, node))
    }

    fn with_target<'a>(
        &'a self,
        types: &'a Types,
        budget: &EvalBudget,
        open: &'a Relationship,
        node: usize,
    ) -> Result<Relationship, Mismatch<'a>> {
        let (ty, source, assignment) =
            (self.nodes[node].ty, self.nodes[open.source].ty, self.assignment(open));
        if let Some(wanted) =
            self.wanted_types(types, open).find(|&wanted| !types.derives(ty, wanted))
        {
            return Err(Mismatch::NodeType(wanted));
        }
        let mut candidate =
            Relationship { target: Target::Node(node), matched: true, ..open.clone() };
        candidate.capability = self.choose_capability(types, &candidate, assignment);
        let required = open.definition.as_ref().and_then(|definition| definition.capability);
        // Every node has what `dependency` asks for, so naming another capability says more, not less.
        let general = |wanted| {
            types.built_in(TypeKind::Capability, "Node").is_some_and(|it| types.derives(it, wanted))
        };
        match &candidate.capability {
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
        if open.hosts
            && std::iter::successors(Some(node), |&it| self.host_of(it)).any(|it| it == open.source)
        {
            return Err(Mismatch::HostedOnSource);
        }
        for filter in self.filters(open) {
            self.passes(
                types,
                budget,
                filter,
                node,
                Entity::Node(open.source),
                Entity::Relationship(&candidate),
            )
            .map_err(Mismatch::Filter)?;
        }
        Ok(candidate)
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
                let candidate = Relationship { target: Target::Node(node), ..open.clone() };
                self.choose_capability(types, &candidate, self.assignment(open))
                    .is_some_and(|it| is_special(it.ty))
            }
            Mismatch::Capability => self.wanted_types(types, open).any(is_special),
            _ => true,
        }
    }

    /// The mandatory requirements of a node that nothing fulfils or hands on.
    pub fn unfulfilled_requirements<'a>(
        &'a self,
        types: &'a Types,
        node: usize,
    ) -> impl Iterator<Item = &'a str> {
        let template = &self.nodes[node].template;
        // An orchestrator finds or makes an abstract node with all that it needs.
        let defined =
            types[self.nodes[node].ty].requirements.iter().filter(|_| !template.is_abstract());
        let mandatory = defined.filter(move |it| {
            it.occurrences.map_or(!self.dialect.counts_relationships(), |it| it.min > 0)
        });
        let is_assigned = move |name: &str| {
            self.relationships_of(node)
                .iter()
                .any(|it| it.definition.as_ref().is_some_and(|it| it.name.as_str() == name))
        };
        mandatory
            .map(|it| it.name.as_str())
            .filter(move |name| !is_assigned(name) && !self.is_mapped(node, name))
    }
}

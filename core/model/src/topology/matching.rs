//! Finds targets for the requirement assignments that name none (1.3, section 3.8.2; 2.0, Requirement Fulfillment).

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Facts, Purpose};
use super::index::CandidateIndex;
use super::ledger::Ledger;
use super::work::Work;
use super::{OpenReason, Relationship, Target, Topology};
use crate::types::Types;
use crate::value::EvalBudget;

/// What the matches so far have taken, which a later one has to reckon with.
#[derive(Default)]
struct Claims {
    allocated: Ledger,
    /// The host of each node that got one by a match.
    hosts: FxHashMap<usize, usize>,
    /// The nodes on which another is hosted.
    with_guests: FxHashSet<usize>,
}

impl Topology {
    /// Gives each open relationship that has just one possible target that target.
    pub fn match_requirements(&mut self, types: &Types, budget: &EvalBudget) {
        let mut claims = Claims::default();
        // 2.0, section 8.5.2: optional requirements get only what the others leave.
        let (mut first, mut last) = (Vec::new(), Vec::new());
        for (index, relationship) in self.relationships.iter().enumerate() {
            let assignment = self.assignment(relationship);
            let allocates = !assignment.allocation.is_empty();
            if allocates || matches!(relationship.target, Target::Open(_)) {
                if allocates && assignment.optional { &mut last } else { &mut first }.push(index);
            }
        }
        if !first.is_empty() || !last.is_empty() {
            claims.with_guests.extend((0..self.nodes.len()).filter_map(|it| self.host_of(it)));
        }
        let mut pending = Vec::new();
        for added in [first, last].into_iter().filter(|it| !it.is_empty()) {
            for index in added {
                let relationship = &self.relationships[index];
                if !self.is_matchable(relationship) {
                    let facts = Facts { types, budget, topology: self, purpose: Purpose::Matching };
                    facts.allocate_named(&mut claims.allocated, relationship);
                } else if self.assignment(relationship).prefers_external() {
                    self.relationships[index].open_reason = OpenReason::External;
                } else {
                    pending.push(index);
                }
            }
            // A match gives values to the paths through it, and takes a candidate from others.
            let mut is_first = true;
            while self.match_round(types, budget, &mut claims, &mut pending, is_first) {
                is_first = false;
            }
        }
        self.allocated = claims.allocated;
    }

    /// Searches for each of `pending`, by the values that there are at its start, and keeps those
    /// that another round might settle. Says whether any was matched.
    fn match_round(
        &mut self,
        types: &Types,
        budget: &EvalBudget,
        claims: &mut Claims,
        pending: &mut Vec<usize>,
        is_first: bool,
    ) -> bool {
        let Some(&last) = pending.last() else { return false };
        let facts = Facts { types, budget, topology: self, purpose: Purpose::Matching };
        let place = |at: usize| self.assignment(&self.relationships[at]).name.span();
        let work = Work::new(budget);
        let mut index = CandidateIndex::new(facts, &work);
        let mut outcomes = Vec::with_capacity(pending.len());
        for at in pending.drain(..) {
            let outcome = search(facts, &work, &mut index, claims, &self.relationships[at]);
            if let Ok(matched) = &outcome {
                claims.add(facts, matched);
            }
            // There may be as many rounds as requirements, so the later ones get no free steps for each.
            if is_first || at == last || matches!(outcome, Err(OpenReason::NotSearched)) {
                work.pay(place(at));
            }
            outcomes.push((at, outcome));
        }
        drop(index);
        let has_matched = outcomes.iter().any(|(_, outcome)| outcome.is_ok());
        let is_cut = outcomes.iter().any(|(_, it)| matches!(it, Err(OpenReason::NotSearched)));
        for (at, outcome) in outcomes {
            match outcome {
                Ok(matched) => self.settle(at, matched),
                Err(reason) => {
                    let open = &self.relationships[at];
                    let competes = !self.assignment(open).allocation.is_empty()
                        || open.hosts && claims.with_guests.contains(&open.source);
                    if reason == OpenReason::Undecided || reason == OpenReason::Several && competes
                    {
                        pending.push(at);
                    }
                    self.relationships[at].open_reason = reason;
                }
            }
        }
        has_matched && !is_cut
    }

    fn settle(&mut self, index: usize, matched: Relationship) {
        if let Target::Node(target) = matched.target {
            self.graph.add_edge((matched.source as u32).into(), (target as u32).into(), index);
        }
        if matched.hosts {
            self.nodes[matched.source].hosting.get_or_insert(index);
        }
        self.relationships[index] = matched;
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

/// `open` with its target, if one node fits and no other may.
fn search<'a>(
    facts: Facts,
    work: &Work,
    index: &mut CandidateIndex<'a>,
    claims: &Claims,
    open: &'a Relationship,
) -> Result<Relationship, OpenReason> {
    let Facts { types, budget, topology, .. } = facts;
    let mut candidates = index.candidates(open).ok_or(OpenReason::NotSearched)?;
    let (mut fitting, mut undecided) = (Vec::new(), 0);
    while fitting.len() + undecided < 2
        && let Some((node, capability)) = candidates.next()
    {
        work.add(candidates.steps_to_test()).ok_or(OpenReason::NotSearched)?;
        let is_guest = || {
            let mut hosts = std::iter::successors(Some(node), |&it| claims.host_of(topology, it));
            hosts.any(|it| it == open.source || work.add(1).is_none())
        };
        if node == open.source
            || open.hosts && claims.with_guests.contains(&open.source) && is_guest()
        {
            continue;
        }
        let candidate = open.ending_at(node, capability);
        match topology.fit_values(types, budget, Some(&claims.allocated), open, candidate) {
            Ok(matched) => fitting.push(matched),
            Err(mismatch) if mismatch.is_undecided() => undecided += 1,
            Err(mismatch) => candidates.rule_out(&mismatch),
        }
    }
    work.add(0).ok_or(OpenReason::NotSearched)?;
    candidates.finish();
    match (fitting.pop(), fitting.is_empty()) {
        _ if undecided > 0 => Err(OpenReason::Undecided),
        (Some(only), true) => Ok(only),
        (Some(_), false) => Err(OpenReason::Several),
        (None, _) => Err(OpenReason::NoCandidate),
    }
}

impl Claims {
    fn host_of(&self, topology: &Topology, node: usize) -> Option<usize> {
        topology.host_of(node).or_else(|| self.hosts.get(&node).copied())
    }

    fn add(&mut self, facts: Facts, matched: &Relationship) {
        facts.allocate(&mut self.allocated, matched);
        if let Some(host) = matched.target.node().filter(|_| matched.hosts) {
            self.hosts.entry(matched.source).or_insert(host);
            self.with_guests.insert(host);
        }
    }
}

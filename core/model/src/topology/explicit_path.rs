//! Says which reading of a path of 1.x counts, as the steps that 2.0 spells out.

use toscope_syntax::grammar::{Path, PathIndex, PathOrigin, PathStart, PathStep};
use toscope_yaml::Node;

use super::path::{STEPS_PER_VISIT, best_reading};
use super::walk::Walk;
use super::{Entity, Lookup, PathEnd, Scope};
use crate::types::TypeId;
use crate::value::EvalBudget;

/// How many hosts are gone through, and how many assignments of a requirement are tried.
const MAX_TRIED: u32 = 32;

pub struct ExplicitPath<'a> {
    /// What `HOST` comes to: each requirement on the way, and the index of its assignment.
    pub hosts: Vec<(&'a str, u32)>,
    /// In which no index is [`PathIndex::Any`].
    pub path: Path<'a>,
    /// The types have its member. If not, it is the first reading that may be right.
    pub is_found: bool,
}

impl<'a> Scope<'a> {
    /// `rest` are the arguments after `first`, which says `start`. Where the types do not tell,
    /// only readings that `is_likely` accepts are taken.
    pub fn explicit_path(
        &self,
        budget: &EvalBudget,
        (first, start): (&Node, PathStart),
        rest: &'a [Node],
        end: PathEnd,
        is_likely: &dyn Fn(&Path) -> bool,
    ) -> Option<ExplicitPath<'a>> {
        let walk = self.new_walk(budget, first, end);
        let anything = Entity::AnyOf(TypeId::UNKNOWN);
        let from = self.start(start).unwrap_or(anything);
        let is_end = matches!(start, PathStart::Source | PathStart::Target);
        let origin = match is_end || self.is_relationship(from) {
            true => PathOrigin::Relationship,
            false => PathOrigin::Node,
        };
        let readings = || Path::readings(start, origin, rest, walk.dialect);
        let found = if start == PathStart::Hosts {
            self.in_hosts(&walk, &readings, is_likely)
        } else {
            choose(&walk, from, readings(), is_likely).map(|it| it.0)
        };
        budget.spend(walk.visits.get().saturating_mul(STEPS_PER_VISIT));
        found.filter(|_| walk.visit(0))
    }

    /// The nearest host that has a value for it, or else the nearest that defines it.
    fn in_hosts(
        &self,
        walk: &Walk<'a>,
        readings: &dyn Fn() -> Vec<Path<'a>>,
        is_likely: &dyn Fn(&Path) -> bool,
    ) -> Option<ExplicitPath<'a>> {
        let (mut at, mut hosts, mut unset) = (self.this?, Vec::new(), None);
        while let Some((step, host)) = self.host(at).filter(|_| hosts.len() < MAX_TRIED as usize) {
            hosts.push(step);
            at = host;
            let Some((path, lookup)) = choose(walk, host, readings(), is_likely) else { continue };
            let path = ExplicitPath { hosts: hosts.clone(), ..path };
            if path.is_found && !(walk.end == PathEnd::Property && self.is_unset(&lookup)) {
                return Some(path);
            }
            unset.get_or_insert(path);
        }
        unset
    }

    /// The requirement that hosts `node` with its index, and the host as far as it is known.
    fn host(&self, node: Entity<'a>) -> Option<((&'a str, u32), Entity<'a>)> {
        if let (Entity::Node(node), Some(topology)) = (node, self.topology)
            && let Some(host) = topology.host_of(node)
        {
            let relationship = &topology.relationships[topology.nodes[node].hosting?];
            let name = topology.assignment(relationship).name.as_str();
            return Some(((name, relationship.index), Entity::Node(host)));
        }
        let requirement = self.types[self.type_of(node)].requirements.get("host")?;
        Some((("host", 0), Entity::AnyOf(requirement.node.unwrap_or(TypeId::UNKNOWN))))
    }
}

fn choose<'a>(
    walk: &Walk<'a>,
    from: Entity<'a>,
    readings: Vec<Path<'a>>,
    is_likely: &dyn Fn(&Path) -> bool,
) -> Option<(ExplicitPath<'a>, Lookup<'a>)> {
    let follow = |path: &Path<'a>| best_reading(walk, from, std::slice::from_ref(path), false);
    let is_found = |lookup: &Lookup| matches!(lookup, Lookup::Found { .. } | Lookup::Artifact);
    let mut unknown = None;
    for path in readings {
        let lookup = follow(&path);
        if is_found(&lookup) {
            let mut indexed = (0..MAX_TRIED).map(|index| with_index(&path, index));
            let path = indexed.find(|it| is_found(&follow(it))).unwrap_or(with_index(&path, 0));
            return Some((ExplicitPath { hosts: Vec::new(), path, is_found: true }, lookup));
        } else if matches!(lookup, Lookup::Unknown) && is_likely(&path) {
            unknown.get_or_insert(with_index(&path, 0));
        }
    }
    Some((ExplicitPath { hosts: Vec::new(), path: unknown?, is_found: false }, Lookup::Unknown))
}

fn with_index<'a>(path: &Path<'a>, index: u32) -> Path<'a> {
    let step = |step: &PathStep<'a>| match *step {
        PathStep::Outgoing(name, PathIndex::Any) => {
            PathStep::Outgoing(name, PathIndex::At(index.into(), None))
        }
        step => step,
    };
    Path { steps: path.steps.iter().map(step).collect(), member: path.member }
}

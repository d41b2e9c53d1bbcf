//! Finds where a path starts, and which of its readings counts.

use std::cell::Cell;

use toscope_base::{TypeKind, limits};
use toscope_syntax::grammar::{Path, PathOrigin, PathStart, PathStep};
use toscope_yaml::Node;

use super::trail::{NamedMember, Trail};
use super::walk::{Rest, Walk};
use super::{Entity, Lookup, MemberKind, PathEnd, PathError, PathErrorKind, Scope};
use crate::types::TypeId;
use crate::value::EvalBudget;

pub(super) const STEPS_PER_VISIT: usize = 16;

impl<'a> Scope<'a> {
    /// What the arguments of a function lead to. `None` when the first names nothing here.
    pub fn follow(
        &self,
        budget: &EvalBudget,
        arguments: &'a [Node],
        end: PathEnd,
    ) -> Option<Lookup<'a>> {
        self.walk(budget, arguments.first()?, end, None, |walk| self.go(walk, arguments))
    }

    /// Like [`follow`](Self::follow), with the members that the path names as far as it comes.
    pub fn follow_with_members(
        &self,
        budget: &EvalBudget,
        arguments: &'a [Node],
        end: PathEnd,
    ) -> Option<(Lookup<'a>, Vec<NamedMember<'a>>)> {
        let mut members = Vec::new();
        let lookup = self.walk(budget, arguments.first()?, end, Some(Trail::default()), |walk| {
            let lookup = self.go(walk, arguments);
            members = walk.trail.as_ref()?.finish();
            lookup
        });
        Some((lookup?, members))
    }

    fn go(&self, walk: &Walk<'a>, arguments: &'a [Node]) -> Option<Lookup<'a>> {
        let (first, rest) = arguments.split_first()?;
        // A walk recurses at each step.
        if let Some(excess) = arguments.get(limits::NESTING) {
            let kind = PathErrorKind::Malformed("a path may have at most 128 steps");
            return Some(Lookup::Error(PathError { step: excess, kind, depends_on_match: false }));
        }
        let start = PathStart::of(first, walk.dialect);
        let from = self.start(start)?;
        let readings = Path::readings(start, self.origin(start, from), rest, walk.dialect);
        self.along(walk, start, from, &readings)
    }

    /// The first reading of the arguments that leads to a member, and that member.
    pub fn reading(
        &self,
        budget: &EvalBudget,
        arguments: &'a [Node],
        end: PathEnd,
    ) -> Option<(Path<'a>, Lookup<'a>)> {
        let (first, rest) = arguments.split_first().filter(|it| it.1.len() < limits::NESTING)?;
        let dialect = self.types.graph().dialect_at(first);
        let start = PathStart::of(first, dialect);
        let from = self.start(start)?;
        let readings = Path::readings(start, self.origin(start, from), rest, dialect);
        readings.into_iter().find_map(|path| {
            let along = |walk: &_| self.along(walk, start, from, std::slice::from_ref(&path));
            let lookup = self.walk(budget, first, end, None, along)?;
            (!matches!(lookup, Lookup::Unknown | Lookup::Error(_))).then_some((path, lookup))
        })
    }

    /// What the steps of a path start from, if its first argument stands for `from`.
    pub fn origin(&self, start: PathStart, from: Entity) -> PathOrigin {
        match (start, from) {
            (PathStart::Named(_), Entity::Node(_)) => PathOrigin::Template,
            (PathStart::Source | PathStart::Target, _) => PathOrigin::Relationship,
            _ if self.is_relationship(from) => PathOrigin::Relationship,
            _ => PathOrigin::Node,
        }
    }

    fn along(
        &self,
        walk: &Walk<'a>,
        start: PathStart,
        from: Entity<'a>,
        readings: &[Path<'a>],
    ) -> Option<Lookup<'a>> {
        match (start, from) {
            (PathStart::Hosts, Entity::Node(node)) => self.hosts(walk, node, readings),
            _ => Some(best_reading(walk, from, readings, false)),
        }
    }

    /// Follows a path that starts with a requirement of `this`, as the draft of 2014 has it.
    pub fn follow_requirement(
        &self,
        budget: &EvalBudget,
        arguments: &'a [Node],
    ) -> Option<Lookup<'a>> {
        let (this, readings) = (self.this?, Path::through_requirement(&[], arguments));
        self.walk(budget, arguments.first()?, PathEnd::Attribute, None, |walk| {
            Some(best_reading(walk, this, &readings, false))
        })
    }

    /// Whose members, ends or hosts a path with this start asks about. `None` if it means nothing
    /// here.
    pub fn start(&self, start: PathStart) -> Option<Entity<'a>> {
        let anything = Entity::AnyOf(TypeId::UNKNOWN);
        match (start, self.this) {
            (PathStart::This, this) => this,
            (PathStart::Source | PathStart::Target, this) => this.filter(|&this| {
                let ty = self.type_of(this);
                !matches!(this, Entity::Node(_)) && self.types[ty].kind() != TypeKind::Node
            }),
            (PathStart::Hosts, Some(node @ Entity::Node(_))) => Some(node),
            (PathStart::Hosts, this) => (!self.is_relationship(this?)).then_some(anything),
            (PathStart::Named(name @ ("SOURCE" | "TARGET" | "HOST")), _) => self.named(name),
            // A type does not know the templates of the topologies that use it.
            (PathStart::Named(name), _) if self.topology.is_some() => self.named(name),
            (PathStart::Named(_) | PathStart::Computed, _) => Some(anything),
        }
    }

    fn walk(
        &self,
        budget: &EvalBudget,
        first: &Node,
        end: PathEnd,
        trail: Option<Trail<'a>>,
        work: impl FnOnce(&Walk<'a>) -> Option<Lookup<'a>>,
    ) -> Option<Lookup<'a>> {
        let walk = Walk { trail, ..self.new_walk(budget, first, end) };
        let lookup = work(&walk);
        budget.spend(walk.visits.get().saturating_mul(STEPS_PER_VISIT));
        budget.attribute_to(first.span());
        if walk.visit(0) { lookup } else { Some(Lookup::Unknown) }
    }

    pub(super) fn new_walk(&self, budget: &EvalBudget, first: &Node, end: PathEnd) -> Walk<'a> {
        Walk {
            scope: *self,
            dialect: self.types.graph().dialect_at(first),
            end,
            visits: Cell::new(0),
            max_visits: budget.available() / STEPS_PER_VISIT,
            trail: None,
        }
    }

    /// The nearest host that has a value for it, or else the nearest that defines it. `None` for a
    /// node that can have no host.
    fn hosts(&self, walk: &Walk<'a>, node: usize, readings: &[Path<'a>]) -> Option<Lookup<'a>> {
        let topology = self.topology?;
        let (mut top, mut depends_on_match) = (node, false);
        let (mut unset, mut errors) = (None, None);
        while let Some(host) = topology.host_of(top) {
            let hosting = topology.nodes[top].hosting.map(|it| &topology.relationships[it]);
            depends_on_match |= hosting.is_some_and(|it| it.matched);
            match best_reading(walk, Entity::Node(host), readings, depends_on_match) {
                Lookup::Error(error) => errors = Some(furthest(errors, error, false)),
                found if self.is_unset(&found) && walk.end == PathEnd::Property => {
                    unset.get_or_insert(found);
                }
                other => return Some(other),
            }
            top = host;
        }
        let ty = &self.types[topology.nodes[top].ty];
        let is_open = !ty.complete
            || ty.requirements.get("host").is_some()
            || topology.relationships_of(top).iter().any(|it| it.hosts);
        match (unset, is_open) {
            // A host that is yet to be chosen may set it.
            (Some(Lookup::Found { property, holder, rest, .. }), true) => {
                let holder = Entity::AnyOf(self.type_of(holder));
                Some(Lookup::Found { property, holder, assigned: None, rest })
            }
            (_, true) => Some(Lookup::Unknown),
            (unset, false) => unset.or(errors.map(Lookup::Error)),
        }
    }

    /// Whether it is a property that has no value, and will get none.
    pub(super) fn is_unset(&self, lookup: &Lookup) -> bool {
        let Lookup::Found { property, holder, assigned, .. } = *lookup else { return false };
        let is_concrete = match (holder, self.topology) {
            (Entity::AnyOf(_) | Entity::Requirement(..), _) => false,
            (Entity::Node(node), Some(topology)) => !topology.nodes[node].template.is_abstract(),
            _ => true,
        };
        is_concrete && assigned.is_none_or(Node::is_null) && property.preset.is_none()
    }
}

/// The first that is found; failing that, `Unknown`; failing that, the error that comes furthest.
pub(super) fn best_reading<'a>(
    walk: &Walk<'a>,
    from: Entity<'a>,
    readings: &[Path<'a>],
    depends_on_match: bool,
) -> Lookup<'a> {
    let (mut is_unknown, mut errors) = (false, None);
    let mark = walk.trail.as_ref().map(|trail| (trail, trail.mark()));
    for Path { steps, member } in readings {
        match walk.from(from, Rest { steps, member, depends_on_match }) {
            Lookup::Unknown => is_unknown = true,
            // Of the things at the end of a requirement, people think of the node.
            Lookup::Error(error) => {
                let is_of_target = matches!(steps.last(), Some(PathStep::Target));
                errors = Some(furthest(errors, error, is_of_target));
            }
            found => return found,
        }
        mark.iter().for_each(|(trail, mark)| trail.turn_back(*mark));
    }
    errors.filter(|_| !is_unknown).map_or(Lookup::Unknown, Lookup::Error)
}

/// The error at the later argument. Two at one argument become one, which offers the names of both
/// and speaks of a value where it can; `prefers_new` settles whose type it names.
fn furthest<'a>(
    old: Option<PathError<'a>>,
    new: PathError<'a>,
    prefers_new: bool,
) -> PathError<'a> {
    let Some(old) = old else { return new };
    if !std::ptr::eq(old.step, new.step) {
        // Both point into one list of arguments.
        return if std::ptr::from_ref(old.step) > std::ptr::from_ref(new.step) { old } else { new };
    }
    let is_step = |error: &PathError| {
        matches!(&error.kind, PathErrorKind::NoSuchMember(it)
            if matches!(it.kind, MemberKind::Capability | MemberKind::Requirement))
    };
    let (mut kept, other) = if prefers_new || is_step(&old) { (new, old) } else { (old, new) };
    kept.depends_on_match |= other.depends_on_match;
    if let (PathErrorKind::NoSuchMember(kept), PathErrorKind::NoSuchMember(other)) =
        (&mut kept.kind, other.kind)
    {
        kept.names.extend(other.names);
        kept.certain &= other.certain;
    }
    kept
}

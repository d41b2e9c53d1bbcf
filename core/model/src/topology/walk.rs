//! Follows one reading of a path through nodes, relationships and capabilities.

use std::cell::Cell;

use toscope_base::TypeKind;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::{PathIndex, PathStep, path_word};
use toscope_yaml::{Name, Node};

use super::trail::Trail;
use super::{
    Entity, Lookup, MemberKind, MissingMember, PathEnd, PathError, PathErrorKind, Relationship,
    Scope, Target,
};
use crate::types::{Capability, Members, Property, Requirement, Type, TypeId};

/// What is left of a reading.
#[derive(Clone, Copy)]
pub(super) struct Rest<'p, 'a> {
    pub steps: &'p [PathStep<'a>],
    pub member: &'a [Node],
    /// Whether a requirement that names no target lies behind.
    pub depends_on_match: bool,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    Entity(Entity<'a>),
    Capability(Entity<'a>, &'a Capability),
    /// Any capability of this type, of any node.
    AnyCapability(TypeId),
}

pub(super) struct Walk<'a> {
    pub scope: Scope<'a>,
    pub dialect: &'static Dialect,
    pub end: PathEnd,
    /// How many places it has been at, which `ALL` and `HOST` multiply, and how many it may be.
    pub visits: Cell<usize>,
    pub max_visits: usize,
    pub trail: Option<Trail<'a>>,
}

impl<'a> Walk<'a> {
    pub fn from(&self, entity: Entity<'a>, rest: Rest<'_, 'a>) -> Lookup<'a> {
        self.go(Place::Entity(entity), rest)
    }

    /// Counts so many more visits, and says whether they are allowed.
    pub fn visit(&self, places: usize) -> bool {
        self.visits.set(self.visits.get().saturating_add(places));
        self.visits.get() <= self.max_visits
    }

    fn pass(&self, argument: &'a Node, definition: &'a Name) {
        self.trail.iter().for_each(|trail| trail.pass(argument, definition));
    }

    fn go(&self, place: Place<'a>, rest: Rest<'_, 'a>) -> Lookup<'a> {
        let is_unknown = matches!(
            place,
            Place::Entity(Entity::AnyOf(TypeId::UNKNOWN) | Entity::Other(TypeId::UNKNOWN, _))
        );
        if !self.visit(1) || is_unknown {
            return Lookup::Unknown;
        }
        let Some((&step, steps)) = rest.steps.split_first() else {
            return self.member(place, rest);
        };
        let rest = Rest { steps, ..rest };
        match (step, place) {
            (PathStep::Malformed(argument, reason), _) => malformed(argument, reason, rest),
            (PathStep::Incoming(index), Place::Capability(Entity::Node(node), capability)) => {
                self.incoming(node, capability, index, rest)
            }
            (PathStep::Nodes(index), Place::Entity(Entity::Node(node))) => {
                self.nodes(node, index, rest)
            }
            (PathStep::Nodes(_), _) => self.go(place, rest),
            // A capability type does not know its node.
            (_, Place::Entity(it)) if self.ty(it).kind() == TypeKind::Capability => Lookup::Unknown,
            (PathStep::Capability(name), Place::Entity(node)) => self.capability(node, name, rest),
            (PathStep::Outgoing(name, index), Place::Entity(node)) => {
                self.outgoing(node, name, index, rest)
            }
            (PathStep::Source, Place::Entity(it)) => self.from(source(it), rest),
            (PathStep::Target, Place::Entity(it)) => self.from(target(it), crossing(it, rest)),
            (PathStep::TargetCapability, Place::Entity(it)) => self
                .target_capability(it)
                .map_or(Lookup::Unknown, |place| self.go(place, crossing(it, rest))),
            _ => Lookup::Unknown,
        }
    }

    fn ty(&self, entity: Entity) -> &'a Type {
        &self.scope.types[self.scope.type_of(entity)]
    }

    fn nodes(&self, node: usize, index: PathIndex<'a>, rest: Rest<'_, 'a>) -> Lookup<'a> {
        let count = self.scope.topology.and_then(|it| it.count(node));
        match index {
            PathIndex::All => self.each([(Entity::Node(node), count)], rest),
            PathIndex::At(at @ 1.., Some(written)) if count.is_some_and(|count| at >= count) => {
                malformed(written, "the template's `count` makes no node with this index", rest)
            }
            _ => self.from(Entity::Node(node), rest),
        }
    }

    /// Goes on from each entity, which stands for as many as its count says.
    fn each(
        &self,
        all: impl IntoIterator<Item = (Entity<'a>, Option<u64>)>,
        rest: Rest<'_, 'a>,
    ) -> Lookup<'a> {
        let mut found = Vec::new();
        for (entity, count) in all {
            match self.from(entity, rest) {
                error @ Lookup::Error(_) => return error,
                _ if !self.visit(0) => return Lookup::Unknown,
                one => found.push((one, count)),
            }
        }
        Lookup::Each(found)
    }

    fn capability(&self, node: Entity<'a>, name: &'a Node, rest: Rest<'_, 'a>) -> Lookup<'a> {
        let Some(word) = path_word(name, self.dialect) else { return Lookup::Unknown };
        let offered = &self.ty(node).capabilities;
        match offered.get(word) {
            Some(capability) => {
                self.pass(name, &capability.name);
                self.go(Place::Capability(node, capability), rest)
            }
            None => {
                let ty = self.scope.type_of(node);
                self.missing(MemberKind::Capability, (node, ty), name, offered.names(), rest)
            }
        }
    }

    fn target_capability(&self, relationship: Entity<'a>) -> Option<Place<'a>> {
        let ty = match relationship {
            Entity::Relationship(Relationship { capability: Some(capability), .. }) => {
                return Some(Place::Capability(target(relationship), capability));
            }
            Entity::Relationship(it) => {
                let written = self.scope.topology?.assignment(it).capability.as_ref();
                let written =
                    written.and_then(|it| self.scope.types.lookup(TypeKind::Capability, it));
                written.or_else(|| it.definition.as_ref()?.capability)
            }
            Entity::Requirement(_, requirement) => requirement.capability,
            _ => None,
        };
        ty.map(Place::AnyCapability)
    }

    fn incoming(
        &self,
        node: usize,
        capability: &'a Capability,
        index: PathIndex<'a>,
        rest: Rest<'_, 'a>,
    ) -> Lookup<'a> {
        let Some(topology) = self.scope.topology else { return Lookup::Unknown };
        let mut incoming = topology.relationships_to(node);
        self.visit(incoming.len());
        incoming.retain(|it| it.capability.as_ref().is_some_and(|it| it.name == capability.name));
        // Open requirements may end here too, and then neither the list nor its order is certain.
        self.visit(topology.relationships.len() / 64);
        let is_settled = topology.relationships.iter().all(|it| it.target.node().is_some());
        let count = |it: &Relationship| {
            let each = topology.indices(it).filter(|_| is_settled)?;
            Some((each.end - each.start).saturating_mul(topology.count(it.source)?))
        };
        match (index, &incoming[..]) {
            (PathIndex::All, [_, ..]) => {
                self.each(incoming.iter().map(|it| (Entity::Relationship(it), count(it))), rest)
            }
            (PathIndex::At(0, _), [only]) if is_settled => {
                self.from(Entity::Relationship(only), rest)
            }
            _ => Lookup::Unknown,
        }
    }

    fn outgoing(
        &self,
        node: Entity<'a>,
        name: &'a Node,
        index: PathIndex<'a>,
        rest: Rest<'_, 'a>,
    ) -> Lookup<'a> {
        let Some(word) = path_word(name, self.dialect) else { return Lookup::Unknown };
        let (id, known) = (self.scope.type_of(node), &self.ty(node).requirements);
        let Some(definition) = known.get(word) else {
            return self.missing(MemberKind::Requirement, (node, id), name, known.names(), rest);
        };
        self.pass(name, &definition.name);
        let (any, assigned) = (Entity::Requirement(id, definition), self.assigned(node, word));
        let indices = |it: &Relationship| self.scope.topology?.indices(it);
        match (index, &assigned[..]) {
            (PathIndex::At(at @ 1.., Some(written)), _)
                if self
                    .most_relationships(node, definition, &assigned)
                    .is_some_and(|n| at >= n) =>
            {
                malformed(written, "the requirement has no relationship with this index", rest)
            }
            (PathIndex::All, []) => self.each([(any, None)], rest),
            (PathIndex::All, all) => {
                let count = |it| indices(it).map(|range| range.end - range.start);
                self.each(all.iter().map(|it| (Entity::Relationship(it), count(it))), rest)
            }
            (PathIndex::Any, [first, others @ ..]) => {
                let from = |it| self.from(Entity::Relationship(it), rest);
                others.iter().fold(from(first), |best, it| match best {
                    Lookup::Found { .. } | Lookup::Artifact => best,
                    _ => match from(it) {
                        Lookup::Error(_) => best,
                        better => better,
                    },
                })
            }
            (PathIndex::Computed, [only]) => self.from(Entity::Relationship(only), rest),
            (PathIndex::At(at, _), all) => {
                let has_it =
                    |it: &&&Relationship| indices(it).map_or(all.len() == 1, |it| it.contains(&at));
                self.from(all.iter().find(has_it).map_or(any, |it| Entity::Relationship(it)), rest)
            }
            _ => self.from(any, rest),
        }
    }

    /// The relationships that `node` assigns to its requirement of this name.
    fn assigned(&self, node: Entity<'a>, requirement: &str) -> Vec<&'a Relationship> {
        let (Entity::Node(node), Some(topology)) = (node, self.scope.topology) else {
            return Vec::new();
        };
        let all = topology.relationships_of(node);
        self.visit(all.len() / 8);
        let is_for = |it: &&Relationship| {
            it.definition.as_ref().is_some_and(|it| it.name.as_str() == requirement)
        };
        all.iter().filter(is_for).collect()
    }

    /// How many relationships a requirement of `node` can have, if there is a bound.
    fn most_relationships(
        &self,
        node: Entity,
        definition: &Requirement,
        assigned: &[&Relationship],
    ) -> Option<u64> {
        // Where assignments are counted, an orchestrator adds none to them.
        let counted = || {
            let (Entity::Node(node), Some(topology)) = (node, self.scope.topology) else {
                return None;
            };
            let is_closed =
                self.dialect.counts_relationships() && !topology.is_mapped(node, &definition.name);
            Some(topology.indices(assigned.last().filter(|_| is_closed)?)?.end)
        };
        counted().or_else(|| definition.occurrences?.max)
    }

    fn member(&self, place: Place<'a>, rest: Rest<'_, 'a>) -> Lookup<'a> {
        let Some((step, inner)) = rest.member.split_first() else { return Lookup::Unknown };
        let Some(name) = path_word(step, self.dialect) else { return Lookup::Unknown };
        let (holder, ty, [properties, attributes]) = self.members(place);
        match (self.end, place) {
            (PathEnd::Artifact, Place::Entity(_)) => return self.artifact(holder, step, rest),
            (PathEnd::Artifact, _) => return malformed(step, "only a node has artifacts", rest),
            (PathEnd::Allocation, Place::Entity(_)) => {
                let reason =
                    "the path has to lead to a capability, as in `[SELF, CAPABILITY, host, cpus]`";
                return malformed(step, reason, rest);
            }
            _ => {}
        }
        let attributes = Some(attributes).filter(|_| self.end == PathEnd::Attribute);
        let Some(property) = attributes.and_then(|it| it.get(name)).or(properties.get(name)) else {
            let kind = attributes.map_or(MemberKind::Property, |_| MemberKind::Attribute);
            let names = properties.names().chain(attributes.into_iter().flat_map(Members::names));
            return self.missing(kind, (holder, ty), step, names, rest);
        };
        self.pass(step, property.name());
        let assigned = match place {
            Place::Capability(node, capability) => self.scope.assigned_in(node, capability, name),
            _ => self.scope.assigned(holder, name),
        };
        Lookup::Found { property, holder, assigned: assigned.map(|it| &it.value), rest: inner }
    }

    /// Who holds the values at `place`, its type, its properties and its attributes.
    fn members(&self, place: Place<'a>) -> (Entity<'a>, TypeId, [&'a Members<Property>; 2]) {
        let holder = match place {
            Place::Capability(node, it) => return (node, it.ty, [&it.properties, &it.attributes]),
            Place::AnyCapability(ty) => Entity::AnyOf(ty),
            Place::Entity(it) => it,
        };
        (holder, self.scope.type_of(holder), self.scope.members_of(holder))
    }

    fn artifact(&self, holder: Entity<'a>, step: &'a Node, rest: Rest<'_, 'a>) -> Lookup<'a> {
        let template = match (holder, self.scope.topology) {
            (Entity::Node(node), Some(topology)) => Some(&topology.nodes[node].template),
            _ => None,
        };
        let own = template.into_iter().flat_map(|it| &it.artifacts).map(|it| it.name.as_str());
        let names = own.chain(self.ty(holder).artifacts.names());
        if let Some(artifact) = step.text().and_then(|it| self.scope.artifact_of(holder, it)) {
            self.pass(step, &artifact.name);
            Lookup::Artifact
        } else if template.is_some_and(|it| it.has_errors) {
            Lookup::Unknown
        } else {
            let owner = (holder, self.scope.type_of(holder));
            self.missing(MemberKind::Artifact, owner, step, names, rest)
        }
    }

    fn missing(
        &self,
        kind: MemberKind,
        (holder, ty): (Entity<'a>, TypeId),
        step: &'a Node,
        names: impl Iterator<Item = &'a str>,
        Rest { depends_on_match, .. }: Rest,
    ) -> Lookup<'a> {
        if !self.scope.types[ty].complete {
            return Lookup::Unknown;
        }
        let certain = match (holder, self.scope.topology) {
            (Entity::AnyOf(_) | Entity::Requirement(..), _) => false,
            (Entity::Node(node), Some(topology)) => !topology.nodes[node].template.is_selectable(),
            _ => true,
        };
        let names: Vec<_> = names.collect();
        self.visit(names.len() / 64);
        let kind = PathErrorKind::NoSuchMember(MissingMember { kind, holder, ty, names, certain });
        Lookup::Error(PathError { step, kind, depends_on_match })
    }
}

fn source(relationship: Entity) -> Entity {
    match relationship {
        Entity::Relationship(it) => Entity::Node(it.source),
        Entity::Requirement(source, _) => Entity::AnyOf(source),
        _ => Entity::AnyOf(TypeId::UNKNOWN),
    }
}

fn target(relationship: Entity) -> Entity {
    let ty = match relationship {
        Entity::Relationship(it) => match it.target {
            Target::Node(node) => return Entity::Node(node),
            Target::Open(wanted) => wanted.or_else(|| it.definition.as_ref()?.node),
            Target::Unknown => None,
        },
        Entity::Requirement(_, requirement) => requirement.node,
        _ => None,
    };
    Entity::AnyOf(ty.unwrap_or(TypeId::UNKNOWN))
}

/// `rest`, on the far side of `relationship`.
fn crossing<'p, 'a>(relationship: Entity, rest: Rest<'p, 'a>) -> Rest<'p, 'a> {
    let is_unnamed = matches!(relationship, Entity::Relationship(it) if it.names_no_target());
    Rest { depends_on_match: rest.depends_on_match || is_unnamed, ..rest }
}

fn malformed<'a>(step: &'a Node, reason: &'static str, rest: Rest) -> Lookup<'a> {
    let Rest { depends_on_match, .. } = rest;
    Lookup::Error(PathError { step, kind: PathErrorKind::Malformed(reason), depends_on_match })
}

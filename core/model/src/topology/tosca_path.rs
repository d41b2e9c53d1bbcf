//! Follows a TOSCA path through nodes, relationships and capabilities (2.0, TOSCA Path).

use std::cell::Cell;

use toscope_base::{TypeKind, limits};
use toscope_syntax::grammar::{Assignment, Call};
use toscope_yaml::Node;

use super::{Entity, Lookup, PathError, PathErrorKind, Relationship, Scope, Target};
use crate::types::{Capability, Members, Property, Type, TypeId};

/// How many places one path may visit, which `ALL` multiplies.
const MAX_VISITS: usize = 10_000;

/// What the end of a path has to name.
#[derive(Clone, Copy, PartialEq)]
pub enum PathEnd {
    Property,
    /// Or the property that it reflects.
    Attribute,
    Artifact,
    /// A property of a capability.
    Allocation,
}

#[derive(Clone, Copy)]
enum Index {
    At(u64),
    All,
    /// A function gives it.
    Unknown,
}

impl<'a> Scope<'a> {
    pub(super) fn traverse(&self, path: &'a [Node], attributes: bool) -> Option<Lookup<'a>> {
        self.follow(path, if attributes { PathEnd::Attribute } else { PathEnd::Property })
    }

    /// `None` when the first word names nothing here.
    pub fn follow(&self, path: &'a [Node], end: PathEnd) -> Option<Lookup<'a>> {
        let (first, rest) = path.split_first()?;
        let walk = Walk { scope: *self, end, visits: Cell::new(0), first };
        if path.len() > limits::NESTING || walk.word(first).is_none() {
            return Some(Lookup::Unknown);
        }
        Some(match first.text()? {
            "SELF" => walk.entity(self.this?, rest),
            "SOURCE" | "TARGET" | "HOST" if self.named(first.text()?).is_none() => return None,
            _ if self.topology.is_none() => Lookup::Unknown,
            name => match self.named(name)? {
                Entity::Node(node) => walk.template(node, rest),
                other => walk.entity(other, rest),
            },
        })
    }
}

struct Walk<'a> {
    scope: Scope<'a>,
    end: PathEnd,
    visits: Cell<usize>,
    first: &'a Node,
}

impl<'a> Walk<'a> {
    /// The text of a step, unless a function gives it.
    fn word(&self, step: &'a Node) -> Option<&'a str> {
        step.text().filter(|_| Call::of(step, self.scope.types.graph().dialect_at(step)).is_none())
    }

    fn index(&self, path: &'a [Node]) -> (Index, &'a [Node]) {
        // The last step is always a name.
        let [step, rest @ ..] = path else { return (Index::At(0), path) };
        match self.word(step) {
            _ if rest.is_empty() => (Index::At(0), path),
            None => (Index::Unknown, rest),
            Some("ALL") => (Index::All, rest),
            Some(word) => word.parse().map_or((Index::At(0), path), |at| (Index::At(at), rest)),
        }
    }

    fn ty(&self, entity: Entity) -> &'a Type {
        &self.scope.types[self.scope.type_of(entity)]
    }

    fn template(&self, node: usize, path: &'a [Node]) -> Lookup<'a> {
        let count = self.scope.topology.and_then(|it| it.count(node));
        match self.index(path) {
            (Index::All, rest) => self.each([(Entity::Node(node), count)], rest),
            (Index::At(at), _) if at > 0 && count.is_some_and(|count| at >= count) => {
                malformed(&path[0], "the template's `count` makes no node with this index")
            }
            (_, rest) => self.entity(Entity::Node(node), rest),
        }
    }

    /// Goes on from each entity as often as its count says. All results make one list.
    fn each(
        &self,
        all: impl IntoIterator<Item = (Entity<'a>, Option<u64>)>,
        path: &'a [Node],
    ) -> Lookup<'a> {
        let mut found = Vec::new();
        for (entity, count) in all {
            for _ in 0..count.unwrap_or(1) {
                match self.entity(entity, path) {
                    Lookup::Each(inner) => found.extend(inner),
                    error @ Lookup::Error(_) => return error,
                    one => found.push(one),
                }
                if self.visits.get() > MAX_VISITS {
                    return Lookup::Unknown;
                }
            }
            found.extend(count.is_none().then_some(Lookup::Unknown));
        }
        Lookup::Each(found)
    }

    fn entity(&self, entity: Entity<'a>, path: &'a [Node]) -> Lookup<'a> {
        self.visits.set(self.visits.get() + 1);
        let is_relationship = matches!(entity, Entity::Relationship(_) | Entity::Requirement(..))
            || self.ty(entity).kind() == TypeKind::Relationship;
        let is_unknown =
            matches!(entity, Entity::AnyOf(TypeId::UNKNOWN) | Entity::Other(TypeId::UNKNOWN, _));
        let keyword = path.first().and_then(|step| self.word(step)).filter(|_| path.len() > 1);
        match (keyword, is_relationship) {
            _ if is_unknown || self.visits.get() > MAX_VISITS => Lookup::Unknown,
            (Some("SOURCE"), true) => self.entity(self.source(entity), &path[1..]),
            (Some("TARGET"), true) => self.entity(self.target(entity), &path[1..]),
            (Some("CAPABILITY"), true) => self.reached_capability(entity, &path[1..]),
            (Some("RELATIONSHIP"), true) => {
                malformed(&path[0], "a relationship leads on to `SOURCE`, `TARGET` or `CAPABILITY`")
            }
            // A capability type does not know its node.
            (Some("CAPABILITY" | "RELATIONSHIP"), false)
                if self.ty(entity).kind() == TypeKind::Capability =>
            {
                Lookup::Unknown
            }
            (Some("CAPABILITY"), false) => self.named_capability(entity, &path[1..]),
            (Some("RELATIONSHIP"), false) => self.requirement(entity, &path[1..]),
            (Some("SOURCE" | "TARGET"), false) => {
                malformed(&path[0], "only a relationship has a `SOURCE` and a `TARGET`")
            }
            _ => self.own(entity, path),
        }
    }

    fn source(&self, relationship: Entity<'a>) -> Entity<'a> {
        match relationship {
            Entity::Relationship(it) => Entity::Node(it.source),
            Entity::Requirement(source, _) => Entity::AnyOf(source),
            _ => Entity::AnyOf(TypeId::UNKNOWN),
        }
    }

    fn target(&self, relationship: Entity<'a>) -> Entity<'a> {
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

    fn reached_capability(&self, relationship: Entity<'a>, path: &'a [Node]) -> Lookup<'a> {
        let types = self.scope.types;
        let ty = match relationship {
            Entity::Relationship(Relationship { capability: Some(capability), .. }) => {
                return self.capability(self.target(relationship), capability, path);
            }
            Entity::Relationship(it) => {
                let written = self
                    .scope
                    .topology
                    .and_then(|topology| topology.assignment(it).capability.as_ref());
                let written = written.and_then(|name| types.lookup(TypeKind::Capability, name));
                written.or_else(|| it.definition.as_ref()?.capability)
            }
            Entity::Requirement(_, requirement) => requirement.capability,
            _ => None,
        };
        match ty.filter(|_| path[0].text() != Some("RELATIONSHIP")) {
            Some(ty) => self.member(
                Entity::AnyOf(ty),
                ty,
                [&types[ty].properties, &types[ty].attributes],
                path,
                None,
            ),
            None => Lookup::Unknown,
        }
    }

    fn named_capability(&self, node: Entity<'a>, path: &'a [Node]) -> Lookup<'a> {
        let (Some(name), offered) = (self.word(&path[0]), &self.ty(node).capabilities) else {
            return Lookup::Unknown;
        };
        match offered.get(name) {
            Some(_) if path.len() == 1 => malformed(
                &path[0],
                "the path needs the name of a property or an attribute after this",
            ),
            Some(capability) => self.capability(node, capability, &path[1..]),
            None => self.no_such_member(
                node,
                self.scope.type_of(node),
                "capability",
                &path[0],
                offered.names(),
            ),
        }
    }

    fn capability(
        &self,
        node: Entity<'a>,
        capability: &'a Capability,
        path: &'a [Node],
    ) -> Lookup<'a> {
        let known =
            self.scope.topology.zip(if let Entity::Node(node) = node { Some(node) } else { None });
        if path.len() == 1 || path[0].text() != Some("RELATIONSHIP") {
            let assigned =
                path[0].text().and_then(|name| self.scope.assigned_in(node, capability, name));
            return self.member(
                node,
                capability.ty,
                [&capability.properties, &capability.attributes],
                path,
                assigned,
            );
        }
        let Some((topology, node)) = known else { return Lookup::Unknown };
        // Open requirements may end here too, so neither the list nor the order is certain.
        let ends_here = |it: &&Relationship| {
            it.capability.as_ref().is_some_and(|it| it.name == capability.name)
        };
        let incoming: Vec<_> =
            topology.relationships_to(node).into_iter().filter(ends_here).collect();
        let is_settled = topology.relationships.iter().all(|it| it.target.node().is_some());
        let count = |it: &Relationship| {
            let each = topology.indices(it).map(|range| range.end - range.start);
            each.zip(topology.count(it.source))
                .filter(|_| is_settled)
                .map(|(a, b)| a.saturating_mul(b))
        };
        match (self.index(&path[1..]), &incoming[..]) {
            (_, []) => Lookup::Unknown,
            ((Index::All, rest), _) => {
                self.each(incoming.iter().map(|it| (Entity::Relationship(it), count(it))), rest)
            }
            ((Index::At(0), rest), [only]) if is_settled => {
                self.entity(Entity::Relationship(only), rest)
            }
            _ => Lookup::Unknown,
        }
    }

    fn requirement(&self, node: Entity<'a>, path: &'a [Node]) -> Lookup<'a> {
        let (id, known) = (self.scope.type_of(node), &self.ty(node).requirements);
        let Some(name) = self.word(&path[0]) else { return Lookup::Unknown };
        let Some(definition) = known.get(name) else {
            return self.no_such_member(node, id, "requirement", &path[0], known.names());
        };
        if path.len() == 1 {
            return malformed(
                &path[0],
                "the path needs the name of a property or an attribute after this",
            );
        }
        let ((index, rest), any) = (self.index(&path[1..]), Entity::Requirement(id, definition));
        let assigned: Vec<_> = match (node, self.scope.topology) {
            (Entity::Node(node), Some(topology)) => {
                let all = topology
                    .relationships_of(node)
                    .iter()
                    .filter(|it| topology.assignment(it).name.as_str() == name);
                all.map(|it| (Entity::Relationship(it), topology.indices(it))).collect()
            }
            _ => Vec::new(),
        };
        match (index, &assigned[..]) {
            (Index::All, []) => self.each([(any, None)], rest),
            (Index::All, _) => self.each(
                assigned.into_iter().map(|(it, range)| (it, range.map(|it| it.end - it.start))),
                rest,
            ),
            (_, [(only, None)]) | (Index::Unknown, [(only, _)]) => self.entity(*only, rest),
            (Index::At(at), _) => {
                let chosen = assigned
                    .iter()
                    .find(|(_, range)| range.as_ref().is_some_and(|it| it.contains(&at)));
                self.entity(chosen.map_or(any, |(it, _)| *it), rest)
            }
            (Index::Unknown, _) => self.entity(any, rest),
        }
    }

    fn own(&self, entity: Entity<'a>, path: &'a [Node]) -> Lookup<'a> {
        let (id, ty) = (self.scope.type_of(entity), self.ty(entity));
        let Some(step) = path.first() else {
            return malformed(self.first, "the path needs a name at its end");
        };
        let Some(name) = self.word(step) else { return Lookup::Unknown };
        match (self.end, entity) {
            (PathEnd::Allocation, _) => malformed(
                step,
                "the path has to lead to a capability, as in `[SELF, CAPABILITY, host, cpus]`",
            ),
            (PathEnd::Artifact, _) => {
                let template = if let Entity::Node(node) = entity {
                    self.scope.topology.map(|it| &it.nodes[node].template)
                } else {
                    None
                };
                let own =
                    template.into_iter().flat_map(|it| &it.artifacts).map(|it| it.name.as_str());
                let names = own.chain(ty.artifacts.names());
                if names.clone().any(|it| it == name) || template.is_some_and(|it| it.has_errors) {
                    return Lookup::Unknown;
                }
                self.no_such_member(entity, id, "artifact", step, names)
            }
            (_, Entity::Relationship(Relationship { members, .. })) => self.member(
                entity,
                id,
                [&members.properties, &members.attributes],
                path,
                self.scope.assigned(entity, name),
            ),
            _ => self.member(
                entity,
                id,
                [&ty.properties, &ty.attributes],
                path,
                self.scope.assigned(entity, name),
            ),
        }
    }

    fn member(
        &self,
        holder: Entity<'a>,
        ty: TypeId,
        [properties, attributes]: [&'a Members<Property>; 2],
        path: &'a [Node],
        assigned: Option<&'a Assignment>,
    ) -> Lookup<'a> {
        let Some(name) = self.word(&path[0]) else { return Lookup::Unknown };
        let attributes = Some(attributes).filter(|_| self.end == PathEnd::Attribute);
        match attributes.and_then(|it| it.get(name)).or_else(|| properties.get(name)) {
            _ if self.end == PathEnd::Artifact => malformed(&path[0], "only a node has artifacts"),
            Some(property) => Lookup::Found {
                property,
                holder,
                assigned: assigned.map(|it| &it.value),
                rest: &path[1..],
            },
            None => {
                let names =
                    properties.names().chain(attributes.into_iter().flat_map(Members::names));
                self.no_such_member(
                    holder,
                    ty,
                    if attributes.is_some() { "attribute" } else { "property" },
                    &path[0],
                    names,
                )
            }
        }
    }

    fn no_such_member(
        &self,
        holder: Entity,
        ty: TypeId,
        what: &'static str,
        step: &'a Node,
        names: impl Iterator<Item = &'a str>,
    ) -> Lookup<'a> {
        let certain = match (holder, self.scope.topology) {
            (Entity::AnyOf(_) | Entity::Requirement(..), _) => false,
            (Entity::Node(node), Some(topology)) => !topology.nodes[node].template.is_selected(),
            _ => true,
        };
        if !self.scope.types[ty].complete {
            return Lookup::Unknown;
        }
        Lookup::Error(PathError {
            step,
            kind: PathErrorKind::NoSuchMember { what, ty, names: names.collect(), certain },
        })
    }
}

fn malformed<'a>(step: &'a Node, message: &'static str) -> Lookup<'a> {
    Lookup::Error(PathError { step, kind: PathErrorKind::Malformed(message) })
}

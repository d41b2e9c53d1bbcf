//! Follows the path of `get_property` or `get_attribute` to what it names (1.3, 4.1, 4.4.2, 4.5.1).

use toscope_base::{TypeKind, limits};
use toscope_syntax::grammar::Assignment;
use toscope_yaml::Node;

use super::{Entity, Lookup, Relationship, Scope, Target};
use crate::types::{Capability, Members, Property, TypeId};

impl<'a> Scope<'a> {
    /// Looks up a path that starts with a requirement of `this`, as the draft of 2014 has it.
    pub(super) fn lookup_via_requirement(&self, this: Entity<'a>, path: &'a [Node]) -> Lookup<'a> {
        match path {
            [name, rest @ ..] if !rest.is_empty() => Walk { scope: *self, attributes: true }
                .requirement(this, name.text().unwrap_or_default(), rest),
            _ => Lookup::Unknown,
        }
    }

    /// Looks up a whole argument list. `None` when its first word names nothing here.
    pub fn lookup(&self, arguments: &'a [Node], attributes: bool) -> Option<Lookup<'a>> {
        let (first, path) = arguments.split_first()?;
        if self.types.graph().dialect_at(first).has_expressions() {
            return self.traverse(arguments, attributes);
        }
        let walk = Walk { scope: *self, attributes };
        Some(match (first.text()?, self.this) {
            ("SELF", Some(this)) => walk.entity(this, path),
            ("SOURCE", Some(Entity::Relationship(it))) => {
                walk.entity(Entity::Node(it.source), path)
            }
            ("TARGET", Some(Entity::Relationship(it))) => walk.target(it, path),
            ("HOST", Some(Entity::Node(node))) => walk.hosts(node, path)?,
            (
                word @ ("SOURCE" | "TARGET" | "HOST"),
                Some(this @ (Entity::Other(..) | Entity::AnyOf(_))),
            ) => {
                let ty = self.type_of(this);
                let kind = self.types[ty].kind();
                let wrong = if word == "HOST" { TypeKind::Relationship } else { TypeKind::Node };
                return (ty == TypeId::UNKNOWN || kind != wrong).then_some(Lookup::Unknown);
            }
            ("SELF" | "SOURCE" | "TARGET" | "HOST", _) => return None,
            _ if self.topology.is_none() => Lookup::Unknown,
            (name, _) => walk.entity(self.named(name)?, path),
        })
    }
}

struct Walk<'a> {
    scope: Scope<'a>,
    /// Attributes count, beside the properties that they reflect.
    attributes: bool,
}

impl<'a> Walk<'a> {
    fn entity(&self, entity: Entity<'a>, path: &'a [Node]) -> Lookup<'a> {
        let ty = &self.scope.types[self.scope.type_of(entity)];
        let Some(name) = path.first().and_then(Node::text) else { return Lookup::Unknown };
        let through = match (path.len() > 1, ty.capabilities.get(name), ty.requirements.get(name)) {
            (false, ..) | (_, None, None) => None,
            (true, capability, requirement) => {
                let capability = capability.map(|it| self.capability(entity, it, &path[1..]));
                Some(best(
                    capability
                        .into_iter()
                        .chain(requirement.map(|_| self.requirement(entity, name, &path[1..]))),
                ))
            }
        };
        let mut own = self.own(entity, path);
        if let (Lookup::Missing { names, .. }, true) = (&mut own, path.len() > 1) {
            names.extend(ty.capabilities.names().chain(ty.requirements.names()));
        }
        best(through.into_iter().chain([own]))
    }

    fn own(&self, entity: Entity<'a>, path: &'a [Node]) -> Lookup<'a> {
        let id = self.scope.type_of(entity);
        let ty = &self.scope.types[id];
        let assigned = |name: &str| self.scope.assigned(entity, name);
        self.member(entity, id, [&ty.properties, &ty.attributes], path, assigned)
    }

    fn capability(
        &self,
        entity: Entity<'a>,
        capability: &'a Capability,
        path: &'a [Node],
    ) -> Lookup<'a> {
        let assigned = |name: &str| self.scope.assigned_in(entity, capability, name);
        self.member(
            entity,
            capability.ty,
            [&capability.properties, &capability.attributes],
            path,
            assigned,
        )
    }

    fn member(
        &self,
        holder: Entity<'a>,
        ty: TypeId,
        [properties, attributes]: [&'a Members<Property>; 2],
        path: &'a [Node],
        assigned: impl Fn(&str) -> Option<&'a Assignment>,
    ) -> Lookup<'a> {
        let Some((step, rest)) = path.split_first() else { return Lookup::Unknown };
        let Some(name) = step.text() else { return Lookup::Unknown };
        let attribute = attributes.get(name).filter(|_| self.attributes);
        match attribute.or_else(|| properties.get(name)) {
            Some(property) => Lookup::Found {
                property,
                holder,
                assigned: assigned(name).map(|it| &it.value),
                rest,
            },
            None if !self.scope.types[ty].complete => Lookup::Unknown,
            None => {
                let names = properties
                    .names()
                    .chain(attributes.names().filter(|_| self.attributes))
                    .collect();
                Lookup::Missing { step, ty, names }
            }
        }
    }

    fn requirement(&self, entity: Entity<'a>, name: &str, path: &'a [Node]) -> Lookup<'a> {
        let (Entity::Node(node), Some(topology)) = (entity, self.scope.topology) else {
            return Lookup::Unknown;
        };
        let named =
            |it: &&Relationship| it.definition.as_ref().is_some_and(|it| it.name.as_str() == name);
        // Puccini lets an index choose among the assignments.
        let index = path[0].text().and_then(|it| it.parse::<u32>().ok()).filter(|_| path.len() > 1);
        let path = &path[usize::from(index.is_some())..];
        let all = topology
            .relationships_of(node)
            .iter()
            .filter(named)
            .filter(|it| index.is_none_or(|index| index == it.index));
        best(all.flat_map(|it| [self.end(it, path), self.own(Entity::Relationship(it), path)]))
    }

    /// `TARGET`, from which a path may go on as from any node.
    fn target(&self, relationship: &'a Relationship, path: &'a [Node]) -> Lookup<'a> {
        let Target::Node(node) = relationship.target else { return Lookup::Unknown };
        best([self.entity(Entity::Node(node), path), self.end(relationship, path)])
    }

    /// The capability where a relationship ends, or the node that has it.
    fn end(&self, relationship: &'a Relationship, path: &'a [Node]) -> Lookup<'a> {
        let Some(node) = relationship.target.node().map(Entity::Node) else {
            return Lookup::Unknown;
        };
        let offered = &self.scope.types[self.scope.type_of(node)].capabilities;
        let named = path
            .first()
            .and_then(Node::text)
            .and_then(|name| offered.get(name))
            .filter(|_| path.len() > 1);
        let named = named.map(|capability| self.capability(node, capability, &path[1..]));
        let reached = relationship
            .capability
            .as_ref()
            .map(|capability| self.capability(node, capability, path));
        let own = self.own(node, path);
        match (
            best(
                named
                    .into_iter()
                    .chain(reached.into_iter().filter(|it| matches!(it, Lookup::Found { .. }))),
            ),
            own,
        ) {
            (found @ Lookup::Found { .. }, _) => found,
            (_, own) => own,
        }
    }

    /// The nearest host that has it. `None` for a node that can have no host.
    fn hosts(&self, node: usize, path: &'a [Node]) -> Option<Lookup<'a>> {
        let topology = self.scope.topology?;
        let (mut top, mut nearest) = (node, None);
        let hosts = std::iter::successors(topology.host_of(node), |&it| topology.host_of(it));
        // A host that is left over makes the answer unknown, as an open one does.
        for host in hosts.take(limits::NESTING) {
            match self.entity(Entity::Node(host), path) {
                missing @ Lookup::Missing { .. } => {
                    nearest = Some(best(nearest.into_iter().chain([missing])))
                }
                other => return Some(other),
            }
            top = host;
        }
        let ty = &self.scope.types[topology.nodes[top].ty];
        let open = !ty.complete
            || ty.requirements.get("host").is_some()
            || topology.relationships_of(top).iter().any(|it| it.hosts);
        if open { Some(Lookup::Unknown) } else { nearest }
    }
}

/// The first that was found; failing that, `Unknown`; failing that, the first miss, with the names
/// that any of them had to offer at its step.
fn best<'a>(lookups: impl IntoIterator<Item = Lookup<'a>>) -> Lookup<'a> {
    let mut best = None;
    for lookup in lookups {
        match (&mut best, lookup) {
            (_, found @ Lookup::Found { .. }) => return found,
            (
                Some(Lookup::Missing { step, names, .. }),
                Lookup::Missing { step: other, names: more, .. },
            ) => {
                names.extend(more.into_iter().filter(|_| step.is_same(other)));
            }
            (Some(Lookup::Unknown), _) => {}
            (_, lookup) => best = Some(lookup),
        }
    }
    best.unwrap_or(Lookup::Unknown)
}

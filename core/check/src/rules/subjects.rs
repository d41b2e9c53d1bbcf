//! What a step or a trigger acts on: a node, a relationship, or several of a group or a policy.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_model::topology::{Entity, Topology, named_type};
use toscope_model::types::{Capability, Interface, Members, Property, TypeId};
use toscope_syntax::grammar::InterfaceDefinition;
use toscope_yaml::Name;

use super::context::Context;

/// What looking one subject up and asking it one question costs.
const STEPS_PER_SUBJECT: usize = 4;

#[derive(Clone)]
pub(super) struct Subject<'a> {
    pub entity: Entity<'a>,
    pub interfaces: Members<Interface>,
    /// It has the attributes that are meant, if the entity itself does not.
    pub capability: Option<&'a Capability>,
}

impl<'a> Context<'a> {
    /// `assigned` are the interfaces of its template.
    pub(super) fn subject(
        &self,
        entity: Entity<'a>,
        assigned: &[Arc<InterfaceDefinition>],
    ) -> Subject<'a> {
        let defined = &self.types[self.scope(None).type_of(entity)].interfaces;
        Subject { entity, interfaces: self.types.interfaces(defined, assigned), capability: None }
    }

    pub(super) fn unknown_subject(&self) -> Subject<'a> {
        self.subject(Entity::AnyOf(TypeId::UNKNOWN), &[])
    }

    pub(super) fn node_subject(&self, topology: &Topology, node: usize) -> Subject<'a> {
        self.subject(Entity::Node(node), &topology.nodes[node].template.interfaces)
    }

    /// The node templates and groups of these names, each group after its members. Of the nodes
    /// that have the same members, one stands for all.
    pub(super) fn subjects(&self, topology: &'a Topology, names: &[Name]) -> Vec<Subject<'a>> {
        let (mut subjects, mut seen) = (Vec::new(), FxHashSet::default());
        for name in names {
            let group = topology.group_named(name).filter(|_| topology.node_named(name).is_none());
            let members = group.map_or(std::slice::from_ref(name), |it| &it.members);
            if members.is_empty() || !self.may_visit(members.len(), name) {
                subjects.push(self.unknown_subject());
                continue;
            }
            for member in members {
                let node = topology.node_named(member);
                let written = node.map(|node| &topology.nodes[node]);
                if written.is_some_and(|it| !it.template.interfaces.is_empty())
                    || seen.insert(written.map(|it| it.ty))
                {
                    subjects.push(match node {
                        Some(node) => self.node_subject(topology, node),
                        None => self.unknown_subject(),
                    });
                }
            }
            subjects.extend(group.map(|group| {
                let ty = named_type(self.types, TypeKind::Group, group.type_name.as_ref());
                self.subject(Entity::Other(ty, &group.properties), &group.interfaces)
            }));
        }
        subjects
    }

    /// Whether the budget allows a look at so many subjects, on behalf of `place`.
    pub(super) fn may_visit(&self, subjects: usize, place: &Name) -> bool {
        let is_affordable = self.budget.spend(STEPS_PER_SUBJECT * subjects);
        self.budget.attribute_to(place.span());
        is_affordable
    }

    /// The type that has the attributes of `subject`, with those and its properties.
    pub(super) fn values_of_subject(
        &self,
        subject: &Subject<'a>,
    ) -> (TypeId, &'a Members<Property>, &'a Members<Property>) {
        let id = self.scope(None).type_of(subject.entity);
        let [properties, attributes] = self.scope(None).members_of(subject.entity);
        subject
            .capability
            .map_or((id, attributes, properties), |it| (it.ty, &it.attributes, &it.properties))
    }

    /// What `name` stands for where a node template or a node type may be named, or a report that
    /// it is neither.
    pub(super) fn node_or_node_type(&mut self, name: &Name) -> Subject<'a> {
        let is_like_type = name.contains(['.', ':']);
        match (self.types.lookup(TypeKind::Node, name), self.topology) {
            (Some(ty), _) => return self.subject(Entity::AnyOf(ty), &[]),
            (None, Some(topology)) if !is_like_type || topology.node_named(name).is_some() => {
                if let Some(node) = self.node(topology, name) {
                    return self.node_subject(topology, node);
                }
            }
            (None, Some(_)) => self.type_reference(&[TypeKind::Node], name),
            // A policy type may name a template of the topologies that it is written for.
            (None, None) if is_like_type => {
                self.warn_unless_typo(name, |this| this.type_reference(&[TypeKind::Node], name))
            }
            (None, None) => {}
        }
        self.unknown_subject()
    }
}

//! Where a function is called, and what the names in its arguments stand for there.

use toscope_base::TypeKind;
use toscope_syntax::grammar::{ArtifactDefinition, Assignment};
use toscope_yaml::{Name, Node};

use super::{Relationship, Topology, named_type, template_type};
use crate::types::{Capability, Interface, Members, Property, Requirement, TypeId, Types};
use crate::value::HolderId;

/// Where a function is called.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub types: &'a Types,
    /// `None` inside a type, which any topology may use.
    pub topology: Option<&'a Topology>,
    /// What `SELF` means; `None` in an output, where it means nothing.
    pub this: Option<Entity<'a>>,
}

#[derive(Clone, Copy)]
pub enum Entity<'a> {
    Node(usize),
    Relationship(&'a Relationship),
    /// A relationship template, a group or a policy, with its property assignments.
    Other(TypeId, &'a [Assignment]),
    /// Anything of this type or of one derived from it, which may have more members.
    AnyOf(TypeId),
    /// Any relationship that this requirement makes, from a node of this type.
    Requirement(TypeId, &'a Requirement),
}

impl Topology {
    /// The name of each, and what makes it an [`Entity::Other`].
    pub fn groups_and_policies<'a>(
        &'a self,
        types: &'a Types,
    ) -> impl Iterator<Item = (&'a Name, TypeId, &'a [Assignment])> {
        let groups = self.template.groups.iter().map(|it| {
            (&it.name, named_type(types, TypeKind::Group, it.type_name.as_ref()), &*it.properties)
        });
        groups.chain(self.template.policies.iter().map(|it| {
            (&it.name, named_type(types, TypeKind::Policy, it.type_name.as_ref()), &*it.properties)
        }))
    }
}

impl Entity<'_> {
    pub(super) fn id(self) -> HolderId {
        use std::ptr::from_ref;
        match self {
            Self::Node(index) => HolderId::Node(index),
            Self::Relationship(it) => HolderId::Other(TypeId::UNKNOWN, from_ref(it).addr()),
            Self::Other(ty, assignments) => HolderId::Other(ty, assignments.as_ptr().addr()),
            Self::AnyOf(ty) => HolderId::Other(ty, 0),
            Self::Requirement(ty, requirement) => HolderId::Other(ty, from_ref(requirement).addr()),
        }
    }
}

impl<'a> Scope<'a> {
    /// The template, group or policy of this name.
    pub fn named(&self, name: &str) -> Option<Entity<'a>> {
        let (types, topology) = (self.types, self.topology?);
        if let Some(node) = topology.node_named(name) {
            return Some(Entity::Node(node));
        }
        if let Some(template) = topology
            .relationship_template_named(name)
            .map(|it| &topology.relationship_templates[it])
        {
            return Some(Entity::Other(
                template_type(types, TypeKind::Relationship, template),
                &template.properties,
            ));
        }
        let groups = topology
            .group_named(name)
            .into_iter()
            .map(|it| (&it.name, TypeKind::Group, &it.type_name, &it.properties));
        let policies = topology
            .template
            .policies
            .iter()
            .map(|it| (&it.name, TypeKind::Policy, &it.type_name, &it.properties));
        let (_, kind, type_name, properties) =
            groups.chain(policies).find(|it| it.0.as_str() == name)?;
        Some(Entity::Other(named_type(types, kind, type_name.as_ref()), properties))
    }

    pub fn type_of(&self, entity: Entity) -> TypeId {
        match entity {
            Entity::Node(node) => self.topology.map_or(TypeId::UNKNOWN, |it| it.nodes[node].ty),
            Entity::Relationship(relationship) => relationship
                .ty
                .or_else(|| self.types.built_in(TypeKind::Relationship, "Root"))
                .unwrap_or(TypeId::UNKNOWN),
            Entity::Other(ty, _) | Entity::AnyOf(ty) => ty,
            Entity::Requirement(_, requirement) => {
                requirement.relationship.unwrap_or(TypeId::UNKNOWN)
            }
        }
    }

    /// Its properties and its attributes.
    pub fn members_of(&self, entity: Entity<'a>) -> [&'a Members<Property>; 2] {
        match (entity, &self.types[self.type_of(entity)]) {
            (Entity::Relationship(Relationship { ty: Some(_), members, .. }), _) => {
                [&members.properties, &members.attributes]
            }
            (_, ty) => [&ty.properties, &ty.attributes],
        }
    }

    /// Those of its type, with what a node or a relationship assigns to them.
    pub fn interfaces_of(&self, entity: Entity) -> Members<Interface> {
        let (types, of_type) = (self.types, &self.types[self.type_of(entity)].interfaces);
        match (entity, self.topology) {
            (Entity::Node(node), Some(topology)) => {
                types.interfaces(of_type, &topology.nodes[node].template.interfaces)
            }
            (Entity::Relationship(it), Some(topology)) => {
                let defined = if it.ty.is_some() { &it.members.interfaces } else { of_type };
                let template = it.template.map(|it| &topology.relationship_templates[it]);
                let shared = types.interfaces(defined, template.map_or(&[], |it| &it.interfaces));
                types.interfaces(&shared, &topology.assignment(it).interfaces)
            }
            _ => of_type.clone(),
        }
    }

    /// That of a node template, or else of the type.
    pub fn artifact_of(&self, entity: Entity, name: &str) -> Option<&'a ArtifactDefinition> {
        let own = match (entity, self.topology) {
            (Entity::Node(node), Some(topology)) => &topology.nodes[node].template.artifacts[..],
            _ => &[],
        };
        let of_type = || self.types[self.type_of(entity)].artifacts.get(name).map(|it| &**it);
        own.iter().find(|it| it.name.as_str() == name).or_else(of_type).map(|it| &**it)
    }

    pub fn is_relationship(&self, entity: Entity) -> bool {
        matches!(entity, Entity::Relationship(_) | Entity::Requirement(..))
            || self.types[self.type_of(entity)].kind() == TypeKind::Relationship
    }

    /// The value that `holder` is known to have for `property`, given what it assigns to that.
    pub fn value_of<'v>(
        &self,
        holder: Entity,
        property: &'v Property,
        assigned: Option<&'v Node>,
    ) -> Option<&'v Node> {
        let (takes_assigned, takes_default) = match (holder, self.topology) {
            (Entity::AnyOf(_) | Entity::Requirement(..), _) => (false, false),
            (Entity::Node(node), Some(topology)) => {
                let template = &topology.nodes[node].template;
                let is_ignored =
                    template.is_selected() && topology.dialect.ignores_selected_values();
                (!is_ignored, !template.is_selectable())
            }
            _ => (true, true),
        };
        let preset = property.preset.as_ref().filter(|_| takes_default || property.fixed);
        assigned.filter(|it| takes_assigned && !it.is_null()).or(preset)
    }

    /// What `entity` gives to the property `name` of one of its capabilities.
    pub(super) fn assigned_in(
        &self,
        entity: Entity,
        capability: &Capability,
        name: &str,
    ) -> Option<&'a Assignment> {
        let Entity::Node(node) = entity else { return None };
        let template = &self.topology?.nodes[node].template;
        Assignment::find(&template.capability(&capability.name)?.properties, name)
    }

    /// What `entity` itself gives to its property `name`.
    pub(super) fn assigned(&self, entity: Entity<'a>, name: &str) -> Option<&'a Assignment> {
        match (entity, self.topology) {
            (Entity::Node(node), Some(topology)) => {
                Assignment::find(&topology.nodes[node].template.properties, name)
            }
            (Entity::Relationship(it), Some(topology)) => {
                topology.relationship_properties(it).find(|it| it.name.as_str() == name)
            }
            (Entity::Other(_, assignments), _) => Assignment::find(assignments, name),
            _ => None,
        }
    }
}

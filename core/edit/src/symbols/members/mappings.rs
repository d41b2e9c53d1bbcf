//! The members at both ends of the substitution mappings.

use toscope_base::TypeKind;
use toscope_model::topology::{Entity, PathEnd, named_type};
use toscope_model::types::{Schema, Type, TypeId};
use toscope_syntax::grammar::{MappedPart, Mapping, SubstitutionMappings, ValueMapping};
use toscope_yaml::Name;

use super::finder::{Finder, Values};

impl<'a> Finder<'a> {
    pub fn substitution(&mut self, mappings: &SubstitutionMappings) {
        let id = named_type(self.types, TypeKind::Node, mappings.node_type.as_ref());
        let (outer, this) = (&self.types[id], &[Entity::AnyOf(id)]);
        mappings.filter.iter().for_each(|it| self.filter(this, &[id], it));
        for mapping in mappings.properties.iter().chain(&mappings.attributes) {
            let member =
                outer.properties.get(&mapping.name).or(outer.attributes.get(&mapping.name));
            self.refer(&mapping.name, member.map(|it| it.name()));
            let (any, path) = (Schema::default(), mapping.path.iter().map(|it| it.node().clone()));
            let schema = member.map_or(&any, |it| &it.schema);
            mapping.value.iter().for_each(|it| self.value(this, schema, it));
            if mapping.path.first().is_some_and(|it| self.topology.node_named(it).is_some()) {
                self.path(&[], &Vec::from_iter(path), PathEnd::Attribute);
            }
        }
        mappings
            .capabilities
            .iter()
            .for_each(|it| self.member_mapping(id, it, Self::capability_of));
        mappings
            .requirements
            .iter()
            .for_each(|it| self.member_mapping(id, it, Self::requirement_of));
        for ValueMapping { part, name, .. } in mappings.inputs.iter().chain(&mappings.outputs) {
            let values = match part {
                MappedPart::Node => [&outer.properties, &outer.attributes],
                MappedPart::Capability(name) => self.capability_of(outer, name),
                MappedPart::Relationship { requirement, .. } => {
                    self.requirement_of(outer, requirement)
                }
            };
            self.refer(name, values.iter().find_map(|it| it.get(name)).map(|it| it.name()));
        }
        for mapping in &mappings.targets {
            self.requirement_of(outer, &mapping.name);
            for (node, name) in mapping.targets.iter().filter_map(|(a, b)| Some((a, b.as_ref()?))) {
                let inner = self.type_of_node(node);
                // Two selectable nodes look the same.
                if !mapping.is_pair || inner.requirements.get(name).is_some() {
                    self.requirement_of(inner, name);
                }
            }
        }
        for (interface, operation) in
            mappings.interfaces.iter().flat_map(|(a, b)| b.iter().map(move |it| (a, it)))
        {
            self.interface_and_operation(Some(this[0]), interface.node(), operation.name.node());
            if let Some([node, interface, operation]) = operation.value.items() {
                let inner = node.text().and_then(|it| self.scope(None).named(it));
                self.interface_and_operation(inner, interface, operation);
            }
        }
        self.implied_mappings(outer, mappings);
    }

    /// In 1.x, what is not mapped goes to the input of its name, or comes from that output.
    fn implied_mappings(&mut self, outer: &Type, mappings: &SubstitutionMappings) {
        let topology = self.topology;
        if topology.dialect.binds_parameters() {
            return;
        }
        let inputs = (&topology.inputs, &outer.properties, &mappings.properties);
        let outputs = (&topology.outputs, &outer.attributes, &mappings.attributes);
        for (parameters, members, mapped) in [inputs, outputs] {
            for name in parameters.iter().map(|it| it.name()) {
                let member = members.get(name).filter(|_| self.is_sought(name));
                if let Some(member) = member.filter(|_| mapped.iter().all(|it| it.name != *name)) {
                    self.doubt(name, Some(member.name()));
                }
            }
        }
    }

    fn member_mapping(
        &mut self,
        outer: TypeId,
        mapping: &Mapping,
        member_of: fn(&mut Self, &'a Type, &Name) -> Values<'a>,
    ) {
        let values = member_of(self, &self.types[outer], &mapping.name);
        let written = [&mapping.properties[..], &mapping.attributes];
        self.assigned_values(&[Entity::AnyOf(outer)], written, values);
        if let [node, name, ..] = &mapping.path[..] {
            member_of(self, self.type_of_node(node), name);
        }
    }

    fn type_of_node(&self, name: &Name) -> &'a Type {
        let node = self.topology.node_named(name);
        &self.types[node.map_or(TypeId::UNKNOWN, |it| self.topology.nodes[it].ty)]
    }

    fn capability_of(&mut self, ty: &'a Type, name: &Name) -> Values<'a> {
        let capability = ty.capabilities.get(name);
        self.refer(name, capability.map(|it| &it.name));
        let none = self.scope(None).members_of(Entity::AnyOf(TypeId::UNKNOWN));
        capability.map_or(none, |it| [&it.properties, &it.attributes])
    }

    /// Gives the values of its relationship.
    fn requirement_of(&mut self, ty: &'a Type, name: &Name) -> Values<'a> {
        let requirement = ty.requirements.get(name);
        self.refer(name, requirement.map(|it| &it.name));
        let ty = requirement.and_then(|it| it.relationship).unwrap_or(TypeId::UNKNOWN);
        self.scope(None).members_of(Entity::AnyOf(ty))
    }
}

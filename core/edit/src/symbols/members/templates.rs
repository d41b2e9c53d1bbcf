//! The members that the templates, groups and policies of a topology assign.

use toscope_base::{ItemPath, TypeKind};
use toscope_model::topology::{Entity, Relationship, Topology, named_type, template_type};
use toscope_model::types::{Members, TypeId};
use toscope_syntax::grammar::{Policy, Template};

use super::finder::Finder;

impl<'a> Finder<'a> {
    pub fn topology(&mut self, topology: &'a Topology) {
        let (types, template) = (self.types, &topology.template);
        self.topology = topology;
        self.parameters(&[], &template.inputs, &topology.inputs);
        self.parameters(&[], &template.outputs, &topology.outputs);
        for annotation in &template.annotations {
            let ty = named_type(types, TypeKind::Data, annotation.type_name.as_ref());
            self.assignments(&[], &annotation.properties, &[&types[ty].properties]);
        }
        for (index, node) in topology.nodes.iter().enumerate() {
            self.template(&node.path(), &[Entity::Node(index)], node.ty, &node.template);
            topology.relationships_of(index).iter().for_each(|it| self.relationship(it));
        }
        let mut users = vec![Vec::new(); topology.relationship_templates.len()];
        for relationship in &topology.relationships {
            let user = Entity::Relationship(relationship);
            relationship.template.into_iter().for_each(|at| users[at].push(user));
        }
        for (template, mut this) in topology.relationship_templates.iter().zip(users) {
            let ty = template_type(types, TypeKind::Relationship, template);
            this.insert(0, Entity::Other(ty, &template.properties));
            self.template(&ItemPath::relationship_template(&template.name), &this, ty, template);
        }
        for group in &template.groups {
            let id = named_type(types, TypeKind::Group, group.type_name.as_ref());
            let (ty, this) = (&types[id], &[Entity::Other(id, &group.properties)]);
            let values = [&ty.properties, &ty.attributes];
            self.assigned_values(this, [&group.properties, &group.attributes], values);
            self.interfaces(
                &ItemPath::group(&group.name),
                this,
                &[&ty.interfaces],
                &group.interfaces,
            );
        }
        template.policies.iter().for_each(|it| self.policy(it));
        template.workflows.iter().for_each(|it| self.workflow(it));
        template.substitution_mappings.iter().for_each(|it| self.substitution(it));
        let blueprint = &template.blueprint;
        self.parameters(&[], &blueprint.capabilities, &Members::default());
        self.arguments(&[], &blueprint.settings, &[]);
        for it in &blueprint.group_policies {
            self.policy(&it.policy);
            it.triggers.iter().for_each(|it| self.arguments(&[], &it.parameters, &[]));
        }
    }

    fn template(&mut self, path: &ItemPath, this: &[Entity<'a>], id: TypeId, template: &Template) {
        let (ty, unknown) = (&self.types[id], &self.types[TypeId::UNKNOWN]);
        let values = [&ty.properties, &ty.attributes];
        self.assigned_values(this, [&template.properties, &template.attributes], values);
        for assignment in &template.capabilities {
            let capability = ty.capabilities.get(&assignment.name);
            self.refer(&assignment.name, capability.map(|it| &it.name));
            let values = capability.map(|it| [&it.properties, &it.attributes]);
            let values = values.unwrap_or([&unknown.properties, &unknown.attributes]);
            self.assigned_values(this, [&assignment.properties, &assignment.attributes], values);
        }
        self.interfaces(path, this, &[&ty.interfaces], &template.interfaces);
        self.artifacts(path, this, &[ty], &template.artifacts);
        template.node_filter.iter().for_each(|it| self.filter(this, &[id], it));
        template.count.iter().for_each(|it| self.value(this, &unknown.schema, it));
    }

    fn relationship(&mut self, relationship: &'a Relationship) {
        let (types, topology) = (self.types, self.topology);
        let (assignment, entity) =
            (topology.assignment(relationship), Entity::Relationship(relationship));
        let (scope, this) = (self.scope(None), &[entity, Entity::Node(relationship.source)]);
        // A blueprint's relationships have no names.
        if !topology.dialect.blueprint {
            self.refer(&assignment.name, relationship.definition.as_ref().map(|it| &it.name));
        }
        let target = relationship.target.node().map(|it| topology.nodes[it].ty);
        let mut wanted: Vec<_> = topology.wanted_types(types, relationship).chain(target).collect();
        let named = assignment.capability.as_ref();
        let offered =
            |name| target.iter().chain(&wanted).find_map(|&it| types[it].capabilities.get(name));
        let capability = relationship.capability.as_ref().or_else(|| offered(named?.as_str()));
        if let Some(name) = named
            .filter(|it| capability.is_some() || types.lookup(TypeKind::Capability, it).is_none())
        {
            self.refer(name, capability.map(|it| &it.name));
        }
        wanted.extend(relationship.definition.as_ref().and_then(|it| it.capability));
        // The standard's examples allocate the properties of nodes too.
        let of_types = wanted.iter().rev().map(|&it| &types[it].properties);
        let allocated: Vec<_> =
            capability.map(|it| &it.properties).into_iter().chain(of_types).collect();
        self.assignments(this, &assignment.allocation, &allocated);
        let written = [&assignment.properties[..], &assignment.attributes];
        self.assigned_values(this, written, scope.members_of(entity));
        let defined = match relationship.ty {
            Some(_) => &relationship.members.interfaces,
            None => &types[scope.type_of(entity)].interfaces,
        };
        let template = relationship.template.map(|it| &topology.relationship_templates[it]);
        let shared = types.interfaces(defined, template.map_or(&[], |it| &it.interfaces));
        self.interfaces(&topology.path_of(relationship), this, &[&shared], &assignment.interfaces);
        assignment.node_filter.iter().for_each(|it| self.filter(this, &wanted, it));
        let numbers = assignment.count.iter().chain(&assignment.node_index);
        numbers.for_each(|it| self.value(this, &types[TypeId::UNKNOWN].schema, it));
    }

    fn policy(&mut self, policy: &'a Policy) {
        let ty = named_type(self.types, TypeKind::Policy, policy.type_name.as_ref());
        let this = Entity::Other(ty, &policy.properties);
        self.assignments(&[this], &policy.properties, &[&self.types[ty].properties]);
        if !policy.triggers.is_empty() {
            let targets = self.targets(&policy.targets);
            policy.triggers.iter().for_each(|it| self.trigger(this, &targets, it));
        }
    }
}

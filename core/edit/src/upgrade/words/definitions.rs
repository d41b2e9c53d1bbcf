//! Finds each value of a file, with the schema that it has to meet and what `SELF` means there.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_model::topology::{Entity, Topology, named_type, template_type};
use toscope_model::types::{Interface, Members, Operation, Property, Schema, TypeId};
use toscope_syntax::grammar::{
    Activity, ArtifactDefinition, Assertion, Assignment, Constraint, InterfaceDefinition,
    NodeFilter, Operator, PropertyDefinition, SchemaDefinition, Template, TopologyTemplate,
    Trigger, TypeDefinition,
};

use super::paths::output_mapping;
use super::values::{This, Values};

pub(super) fn run(values: &Values) {
    let model = values.model;
    model.own_types().for_each(|(id, definition)| values.type_definition(id, definition));
    if let Some(own) = &model.unit.template.topology {
        values.parameters(own);
        model.topology.inspect(|it| values.topology(it, own));
    }
}

impl<'a> Values<'a> {
    fn type_definition(&self, id: TypeId, definition: &'a TypeDefinition) {
        let (types, this) = (self.model.types, Some(Entity::AnyOf(id)));
        let ty = &types[id];
        self.definitions(this, &definition.properties, &ty.properties);
        self.definitions(this, &definition.attributes, &ty.attributes);
        self.schema(this, &definition.schema, Some(&Schema { ty: Some(id), ..Schema::default() }));
        for own in &definition.capabilities {
            let Some(capability) = ty.capabilities.get(&own.name) else { continue };
            self.definitions(this, &own.properties, &capability.properties);
            self.definitions(this, &own.attributes, &capability.attributes);
        }
        for own in &definition.requirements {
            let Some(requirement) = ty.requirements.get(&own.name) else { continue };
            let relationship = &types[requirement.relationship.unwrap_or(TypeId::UNKNOWN)];
            self.interfaces(
                Some(Entity::Requirement(id, requirement)),
                &own.interfaces,
                &relationship.interfaces,
            );
            self.filter(this, own.node_filter.as_deref(), requirement.node);
        }
        self.interfaces(this, &definition.interfaces, &ty.interfaces);
        definition
            .interface
            .iter()
            .for_each(|it| self.interface(this, it, &ty.inputs, &ty.operations));
        definition.artifacts.iter().for_each(|it| self.artifact(this, it));
        definition.triggers.iter().for_each(|it| self.trigger(this, it));
    }

    fn parameters(&self, topology: &'a TopologyTemplate) {
        let none = Members::default();
        self.definitions(None, &topology.inputs, &none);
        self.definitions(None, &topology.outputs, &none);
        for workflow in &topology.workflows {
            self.definitions(None, &workflow.inputs, &none);
            workflow.outputs.iter().for_each(|it| output_mapping(self, None, &it.value));
            for step in workflow.preconditions.iter().chain(workflow.steps.iter().map(|it| &it.1)) {
                let node = step.target.as_ref().and_then(|it| self.model.topology?.node_named(it));
                self.activities(node.map(Entity::Node), &step.assertions, &step.activities);
            }
        }
    }

    /// What a template has by `copy` is seen where it is written.
    fn topology(&self, topology: &'a Topology, own: &'a TopologyTemplate) {
        let types = self.model.types;
        for template in &own.nodes {
            let Some(index) = topology.node_named(&template.name) else { continue };
            self.template(Some(Entity::Node(index)), template, topology.nodes[index].ty);
            let relationships = topology.relationships_of(index).iter();
            for relationship in relationships.filter(|it| {
                template.copy.is_none() || template.span.contains(topology.assignment(it).span)
            }) {
                let (this, assignment) =
                    (Some(Entity::Relationship(relationship)), topology.assignment(relationship));
                self.assignments(this, &assignment.properties, &relationship.members.properties);
                self.interfaces(this, &assignment.interfaces, &relationship.members.interfaces);
                let named =
                    assignment.node.as_ref().and_then(|it| types.lookup(TypeKind::Node, it));
                let target = relationship.target.node().map(|it| topology.nodes[it].ty).or(named);
                self.filter(
                    Some(Entity::Node(index)),
                    assignment.node_filter.as_deref(),
                    target.or_else(|| relationship.definition.as_ref()?.node),
                );
            }
        }
        for template in &own.relationships {
            let Some(index) = topology.relationship_template_named(&template.name) else {
                continue;
            };
            let ty = template_type(
                types,
                TypeKind::Relationship,
                &topology.relationship_templates[index],
            );
            self.template(Some(Entity::Other(ty, &template.properties)), template, ty);
        }
        for group in &own.groups {
            let ty = named_type(types, TypeKind::Group, group.type_name.as_ref());
            let this = Some(Entity::Other(ty, &group.properties));
            self.assignments(this, &group.properties, &types[ty].properties);
            self.assignments(this, &group.attributes, &types[ty].attributes);
            self.interfaces(this, &group.interfaces, &types[ty].interfaces);
        }
        for policy in &own.policies {
            let ty = named_type(types, TypeKind::Policy, policy.type_name.as_ref());
            let this = Some(Entity::Other(ty, &policy.properties));
            self.assignments(this, &policy.properties, &types[ty].properties);
            policy.triggers.iter().for_each(|it| self.trigger(this, it));
        }
        if let Some(mappings) = &own.substitution_mappings {
            let ty = named_type(types, TypeKind::Node, mappings.node_type.as_ref());
            self.filter(Some(Entity::AnyOf(ty)), mappings.filter.as_deref(), Some(ty));
        }
    }

    fn template(&self, this: This<'a>, template: &'a Template, id: TypeId) {
        let (ty, none) = (&self.model.types[id], Members::default());
        self.assignments(this, &template.properties, &ty.properties);
        for Assignment { name, value } in &template.attributes {
            self.value(
                this,
                value,
                ty.attributes.get(name).or(ty.properties.get(name)).map(|it| &it.schema),
            );
        }
        for own in &template.capabilities {
            let capability = ty.capabilities.get(&own.name);
            self.assignments(this, &own.properties, capability.map_or(&none, |it| &it.properties));
            self.assignments(this, &own.attributes, capability.map_or(&none, |it| &it.attributes));
        }
        self.interfaces(this, &template.interfaces, &ty.interfaces);
        template.artifacts.iter().for_each(|it| self.artifact(this, it));
        self.filter(this, template.node_filter.as_deref(), Some(id));
        template.count.iter().for_each(|it| self.value(this, it, None));
    }

    fn assignments(&self, this: This<'a>, own: &'a [Assignment], defined: &Members<Property>) {
        own.iter()
            .for_each(|it| self.value(this, &it.value, defined.get(&it.name).map(|it| &it.schema)));
    }

    /// `known` has them, or those that they refine.
    fn definitions(
        &self,
        this: This<'a>,
        own: &'a [Arc<PropertyDefinition>],
        known: &Members<Property>,
    ) {
        for definition in own {
            let schema = self
                .model
                .types
                .schema(known.get(&definition.name).map(|it| &it.schema), &definition.schema);
            definition
                .default
                .iter()
                .chain(&definition.value)
                .for_each(|it| self.value(this, it, Some(&schema)));
            self.schema(this, &definition.schema, Some(&schema));
        }
    }

    fn schema(&self, this: This<'a>, own: &'a SchemaDefinition, schema: Option<&Schema>) {
        let types = self.model.types;
        self.constraints(this, &own.constraints, schema);
        own.key_schema
            .iter()
            .for_each(|it| self.schema(this, it, schema.and_then(|it| types.key_schema(it))));
        own.entry_schema
            .iter()
            .for_each(|it| self.schema(this, it, schema.and_then(|it| types.entry_schema(it))));
    }

    fn constraints(&self, this: This<'a>, constraints: &'a [Constraint], schema: Option<&Schema>) {
        for Constraint { operator, operand, .. } in constraints {
            match (operator, operand.items()) {
                (Operator::Pattern | Operator::Schema, _) => {}
                (Operator::InRange | Operator::ValidValues, Some(items)) => items
                    .iter()
                    .filter(|it| it.text() != Some("UNBOUNDED") || *operator != Operator::InRange)
                    .for_each(|it| self.value(this, it, schema)),
                (Operator::Length | Operator::MinLength | Operator::MaxLength, _) => self.value(
                    this,
                    operand,
                    Some(&toscope_model::types::Primitive::Integer.schema()),
                ),
                _ => self.value(this, operand, schema),
            }
        }
    }

    fn filter(&self, this: This<'a>, filter: Option<&'a NodeFilter>, node: Option<TypeId>) {
        let (Some(filter), ty) = (filter, &self.model.types[node.unwrap_or(TypeId::UNKNOWN)])
        else {
            return;
        };
        let of_node = filter.properties.iter().map(|it| (it, ty.properties.get(&it.name)));
        let of_capabilities = filter.capabilities.iter().flat_map(|(name, all)| {
            all.iter().map(move |it| {
                (it, ty.capabilities.get(name).and_then(|own| own.properties.get(&it.name)))
            })
        });
        for (filter, property) in of_node.chain(of_capabilities) {
            self.constraints(this, &filter.constraints, property.map(|it| &it.schema));
        }
    }

    fn interfaces(
        &self,
        this: This<'a>,
        own: &'a [Arc<InterfaceDefinition>],
        known: &Members<Interface>,
    ) {
        for definition in own {
            let base = self.model.types.interface_base(known, definition);
            self.interface(this, definition, &base.inputs, &base.operations);
        }
    }

    fn interface(
        &self,
        this: This<'a>,
        own: &'a InterfaceDefinition,
        inputs: &Members<Property>,
        operations: &Members<Operation>,
    ) {
        self.definitions(this, &own.inputs, inputs);
        for operation in &own.operations {
            for input in &operation.inputs {
                let is_typed = |it: &&Arc<Operation>| {
                    it.inputs.get(&input.name).is_some_and(|it| it.schema.ty.is_some())
                };
                let known = operations
                    .get(&operation.name)
                    .filter(is_typed)
                    .map_or(inputs, |it| &it.inputs);
                self.definitions(this, std::slice::from_ref(input), known);
            }
            operation.outputs.iter().for_each(|it| output_mapping(self, this, &it.value));
            operation.implementation.iter().for_each(|it| self.artifact(this, it));
        }
    }

    fn artifact(&self, this: This<'a>, artifact: &'a ArtifactDefinition) {
        let types = self.model.types;
        let ty = named_type(types, TypeKind::Artifact, artifact.type_name.as_ref());
        self.assignments(this, &artifact.properties, &types[ty].properties);
    }

    fn trigger(&self, this: This<'a>, trigger: &'a Trigger) {
        self.activities(this, &trigger.assertions, &trigger.actions);
    }

    fn activities(&self, this: This<'a>, assertions: &'a [Assertion], activities: &'a [Activity]) {
        let ty = &self.model.types[this.map_or(TypeId::UNKNOWN, |it| self.scope(this).type_of(it))];
        for Assertion { attribute, constraints } in assertions {
            let attribute = ty.attributes.get(attribute).or(ty.properties.get(attribute));
            self.constraints(this, constraints, attribute.map(|it| &it.schema));
        }
        activities
            .iter()
            .flat_map(Activity::inputs)
            .for_each(|it| self.value(this, &it.value, None));
    }
}

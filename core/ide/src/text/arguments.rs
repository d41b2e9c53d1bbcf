//! What may come next in the arguments of a function, or in a mapping.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_model::topology::{Entity, Target};
use toscope_model::types::{Members, Primitive, Property, Schema, TypeId};
use toscope_syntax::grammar::Function;
use toscope_syntax::keynames::NameKind;
use toscope_yaml::{Name, Node};

use super::context::Context;
use super::names::{members, words};
use super::suggestion::{Referent, Suggestion, Suggestions};

/// Where a path has got to. One step may lead to several.
enum Reached<'a> {
    Entity(Entity<'a>),
    /// The properties and the attributes of a capability.
    Capability(Members<Property>, Members<Property>),
    Value(Schema),
    /// After the keyword of 2.0 that says what the next name is.
    CapabilityOf(Entity<'a>),
    RequirementOf(Entity<'a>),
}

impl<'a> Context<'a> {
    pub fn argument(&self, function: Function, earlier: &[Node]) -> Suggestions {
        use Function::{
            AvailableAllocation, GetArtifact, GetAttribute, GetOperationOutput, GetProperty,
        };
        let steps: Vec<_> = earlier.iter().map(|step| step.text().unwrap_or_default()).collect();
        match (function, &steps[..]) {
            (Function::GetInput, []) => self.names(NameKind::Input),
            (Function::GetInput, [name, steps @ ..]) => {
                let own = self.inputs_of(self.workflow);
                let input = own.get(name).or(self.topology.inputs.get(name));
                self.path(
                    input.map(|it| Reached::Value(it.schema.clone())).into_iter().collect(),
                    steps,
                    function,
                )
            }
            (Function::Value, steps) => {
                self.path(vec![Reached::Value(self.schema.clone())], steps, function)
            }
            (Function::GetNodesOfType, []) => self.names(NameKind::Type(TypeKind::Node)),
            (
                GetProperty | GetAttribute | GetArtifact | GetOperationOutput | AvailableAllocation,
                [],
            ) => self.starts(),
            (GetArtifact, [_, _, _]) if !self.dialect().has_expressions() => {
                words(&["true", "false"])
            }
            (GetArtifact, [_, _]) if !self.dialect().has_expressions() => {
                words(&["LOCAL_FILE"]).open()
            }
            (GetOperationOutput, [start, rest @ ..]) => self.operation_output(start, rest),
            (
                GetProperty | GetAttribute | GetArtifact | AvailableAllocation,
                [start, steps @ ..],
            ) => self.path(
                self.start(start).into_iter().map(Reached::Entity).collect(),
                steps,
                function,
            ),
            _ => self.bare_calls().open(),
        }
    }

    /// An item of `[node, member]`, or of `[input]`.
    pub fn mapped(&self, name_kind: NameKind, earlier: &[Node]) -> Suggestions {
        let node = earlier.first().and_then(|it| self.topology.node_named(it.text()?));
        match (name_kind, earlier, node.map(|node| self.topology.nodes[node].ty)) {
            (NameKind::Input | NameKind::Output, [], _) => self.names(name_kind),
            (_, [], _) => self.nodes(&|_| true),
            (NameKind::Capability, [_], Some(ty)) => self.capabilities(ty),
            (NameKind::Requirement, [_], Some(ty)) => self.requirements(ty),
            _ => Suggestions::default(),
        }
    }

    fn starts(&self) -> Suggestions {
        let keywords: &[_] = match self.this {
            None => &[],
            Some(_) if self.dialect().has_expressions() => &["SELF"],
            Some(this) if self.dialect().blueprint && self.scope().is_relationship(this) => {
                &["SOURCE", "TARGET"]
            }
            Some(_) if self.dialect().blueprint => &["SELF"],
            Some(this) if self.scope().is_relationship(this) => &["SELF", "SOURCE", "TARGET"],
            Some(_) => &["SELF", "HOST"],
        };
        keywords_of(keywords).and(self.nodes(&|_| true)).and(self.relationship_templates())
    }

    fn start(&self, word: &str) -> Vec<Entity<'a>> {
        match (word, self.this) {
            ("SELF", this) => this.into_iter().collect(),
            ("SOURCE" | "TARGET", Some(this)) => self.end(this, word).into_iter().collect(),
            ("HOST", Some(Entity::Node(node))) => {
                let hosts = std::iter::successors(Some(node), |&it| self.topology.host_of(it));
                hosts.skip(1).map(Entity::Node).collect()
            }
            _ => self.scope().named(word).into_iter().collect(),
        }
    }

    /// The `SOURCE` or the `TARGET` of a relationship.
    fn end(&self, relationship: Entity<'a>, which: &str) -> Option<Entity<'a>> {
        match (relationship, which) {
            (Entity::Relationship(it), "SOURCE") => Some(Entity::Node(it.source)),
            (Entity::Requirement(source, _), "SOURCE") => Some(Entity::AnyOf(source)),
            (Entity::Relationship(it), _) => match it.target {
                Target::Node(node) => Some(Entity::Node(node)),
                _ => self.topology.wanted_types(self.types, it).next().map(Entity::AnyOf),
            },
            (Entity::Requirement(_, requirement), _) => requirement.node.map(Entity::AnyOf),
            _ => None,
        }
    }

    fn operation_output(&self, start: &str, rest: &[&str]) -> Suggestions {
        let Some(&entity) = self.start(start).first() else { return Suggestions::default() };
        let mut there = self.clone();
        there.enter_entity(entity);
        let interface = rest.first().and_then(|name| self.name(name));
        interface.iter().for_each(|name: &Name| there.enter_member(NameKind::Interface, name));
        match rest {
            [] => there.names(NameKind::Interface),
            [_] => there.names(NameKind::Operation),
            [_, operation] => {
                let outputs =
                    there.operations.get(operation).map(|it| members(&it.outputs, "output"));
                outputs.unwrap_or_default().open()
            }
            _ => Suggestions::default(),
        }
    }

    fn path(
        &self,
        mut reached: Vec<Reached<'a>>,
        steps: &[&str],
        function: Function,
    ) -> Suggestions {
        for step in steps {
            reached = reached.iter().flat_map(|from| self.follow(from, step)).collect();
        }
        reached
            .iter()
            .fold(Suggestions::default(), |all, from| all.and(self.next_steps(from, function)))
    }

    fn next_steps(&self, from: &Reached<'a>, function: Function) -> Suggestions {
        let readable = |properties: &Members<Property>, attributes: &Members<Property>| {
            let properties = members(properties, "property");
            if function == Function::GetAttribute {
                members(attributes, "attribute").and(properties)
            } else {
                properties
            }
        };
        match from {
            Reached::Value(schema)
                if self.types.primitive(schema) == Some(Primitive::List)
                    && self.dialect().has_index_keyword()
                    && !self.dialect().blueprint =>
            {
                keywords_of(&["INDEX"]).open()
            }
            Reached::Value(schema) => {
                Context { schema: schema.clone(), ..self.clone() }.fields().refinable()
            }
            Reached::Capability(properties, attributes) => readable(properties, attributes),
            Reached::CapabilityOf(node) => self.capabilities(self.scope().type_of(*node)),
            Reached::RequirementOf(node) => self.requirements(self.scope().type_of(*node)),
            Reached::Entity(entity) => {
                let mut there = self.clone();
                there.enter_entity(*entity);
                let own = match function {
                    Function::GetArtifact => there.names(NameKind::Artifact),
                    _ => readable(&there.properties, &there.attributes),
                };
                own.and(
                    match (self.dialect().has_expressions(), self.scope().is_relationship(*entity))
                    {
                        (true, true) => keywords_of(&["SOURCE", "TARGET", "CAPABILITY"]),
                        (true, false) => keywords_of(&["CAPABILITY", "RELATIONSHIP"]),
                        _ if function == Function::GetArtifact => Suggestions::default(),
                        _ => self.capabilities(there.ty).and(self.requirements(there.ty)),
                    },
                )
            }
        }
    }

    fn follow(&self, from: &Reached<'a>, step: &str) -> Vec<Reached<'a>> {
        let value =
            |property: Option<&Arc<Property>>| property.map(|it| Reached::Value(it.schema.clone()));
        let reached = match *from {
            Reached::Value(ref schema) => {
                let field = value(schema.ty.and_then(|ty| self.types[ty].properties.get(step)));
                field.or_else(|| self.types.entry_schema(schema).cloned().map(Reached::Value))
            }
            Reached::Capability(ref properties, ref attributes) => {
                value(attributes.get(step).or(properties.get(step)))
            }
            Reached::CapabilityOf(node) => self.capability_of(node, step),
            Reached::RequirementOf(node) => self.relationship_of(node, step).map(Reached::Entity),
            Reached::Entity(entity) => {
                let ty = &self.types[self.scope().type_of(entity)];
                let own = value(ty.attributes.get(step).or(ty.properties.get(step)));
                return own.into_iter().chain(self.leave(entity, step)).collect();
            }
        };
        reached.into_iter().collect()
    }

    /// The steps from an entity that lead to something other than its values.
    fn leave(&self, entity: Entity<'a>, step: &str) -> Vec<Reached<'a>> {
        if !self.dialect().has_expressions() {
            let relationship = self.relationship_of(entity, step);
            let target = relationship.and_then(|it| self.end(it, "TARGET")).map(Reached::Entity);
            let ends = [
                self.capability_of(entity, step),
                relationship.and_then(|it| self.reached_capability(it)),
                target,
            ];
            return ends.into_iter().flatten().collect();
        }
        let reached = match (step, self.scope().is_relationship(entity)) {
            ("SOURCE" | "TARGET", true) => self.end(entity, step).map(Reached::Entity),
            ("CAPABILITY", true) => self.reached_capability(entity),
            ("CAPABILITY", false) => Some(Reached::CapabilityOf(entity)),
            ("RELATIONSHIP", false) => Some(Reached::RequirementOf(entity)),
            // An index, or a call that gives one.
            _ => {
                (step == "ALL" || step.starts_with('$') || step.chars().all(|c| c.is_ascii_digit()))
                    .then_some(Reached::Entity(entity))
            }
        };
        reached.into_iter().collect()
    }

    fn capability_of(&self, node: Entity<'a>, name: &str) -> Option<Reached<'a>> {
        let capability = self.types[self.scope().type_of(node)].capabilities.get(name)?;
        Some(Reached::Capability(capability.properties.clone(), capability.attributes.clone()))
    }

    fn relationship_of(&self, node: Entity<'a>, name: &str) -> Option<Entity<'a>> {
        let (topology, ty) = (self.topology, self.scope().type_of(node));
        let own = if let Entity::Node(node) = node { topology.relationships_of(node) } else { &[] };
        let assigned = own.iter().find(|it| topology.assignment(it).name.as_str() == name);
        let defined = self.types[ty].requirements.get(name).map(|it| Entity::Requirement(ty, it));
        assigned.map(Entity::Relationship).or(defined)
    }

    fn reached_capability(&self, relationship: Entity<'a>) -> Option<Reached<'a>> {
        let ty: Option<TypeId> = match relationship {
            Entity::Relationship(it) => match &it.capability {
                Some(capability) => Some(capability.ty),
                None => it.definition.as_ref()?.capability,
            },
            Entity::Requirement(_, requirement) => requirement.capability,
            _ => None,
        };
        let ty = &self.types[ty?];
        Some(Reached::Capability(ty.properties.clone(), ty.attributes.clone()))
    }
}

fn keywords_of(all: &[&str]) -> Suggestions {
    all.iter().map(|word| Suggestion::new(*word, Referent::Keyword)).collect()
}

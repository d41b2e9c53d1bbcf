//! What the definitions and templates around a place say about the names that may stand in it.

use toscope_base::TypeKind;
use toscope_base::source::Span;
use toscope_model::topology::{Entity, Relationship, Scope, Topology, named_type};
use toscope_model::types::{Interface, Members, Operation, Property, Schema, TypeId, Types};
use toscope_model::value::EvalBudget;
use toscope_model::workspace::Unit;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::Workflow;
use toscope_syntax::keynames::{DefinitionKind, NameKind};
use toscope_yaml::{Name, Node};

#[derive(Clone)]
pub(super) struct Context<'a> {
    pub types: &'a Types,
    pub budget: &'a EvalBudget,
    pub unit: &'a Unit,
    pub topology: &'a Topology,
    /// The paths of the files that could be imported.
    pub files: &'a [String],
    pub in_type: bool,
    /// What `SELF` means.
    pub this: Option<Entity<'a>>,
    pub workflow: Option<&'a Workflow>,
    /// The type whose capabilities and requirements are meant.
    pub ty: TypeId,
    pub properties: Members<Property>,
    pub attributes: Members<Property>,
    pub interfaces: Members<Interface>,
    /// What stands before the names of those that are meant: a blueprint's `source:` or `target:`.
    pub interface_prefix: &'static str,
    /// The type of the interface, with its operations.
    pub interface: TypeId,
    pub operations: Members<Operation>,
    /// Of the interface, then of the operation or the workflow.
    pub arguments: [Members<Property>; 2],
    /// What a value has to be like.
    pub schema: Schema,
}

impl<'a> Context<'a> {
    pub fn new(
        types: &'a Types,
        budget: &'a EvalBudget,
        unit: &'a Unit,
        topology: &'a Topology,
    ) -> Self {
        Self {
            types,
            budget,
            unit,
            topology,
            files: &[],
            in_type: false,
            this: None,
            workflow: None,
            ty: TypeId::UNKNOWN,
            properties: Members::default(),
            attributes: Members::default(),
            interfaces: Members::default(),
            interface_prefix: "",
            interface: TypeId::UNKNOWN,
            operations: Members::default(),
            arguments: Default::default(),
            schema: Schema::default(),
        }
    }

    pub fn dialect(&self) -> &'static Dialect {
        self.unit.template.dialect
    }

    pub fn scope(&self) -> Scope<'a> {
        Scope { types: self.types, topology: Some(self.topology), this: self.this }
    }

    /// `text` as if it were written in this file.
    pub fn name(&self, text: &str) -> Option<Name> {
        Name::of(&Node::string(self.unit.source.span(0..0), text))
    }

    pub fn relationship(&self) -> Option<&'a Relationship> {
        if let Some(Entity::Relationship(it)) = self.this { Some(it) } else { None }
    }

    pub fn node(&self) -> Option<usize> {
        if let Some(Entity::Node(it)) = self.this { Some(it) } else { None }
    }

    /// Goes under the key `name`, which is of this kind.
    pub fn enter_member(&mut self, name_kind: NameKind, name: &Name) {
        let ty = &self.types[self.ty];
        let property = match name_kind {
            NameKind::Property => self.properties.get(name),
            NameKind::Attribute => self.attributes.get(name).or(self.properties.get(name)),
            NameKind::Argument => self.arguments.iter().rev().find_map(|all| all.get(name)),
            NameKind::Input => self.topology.inputs.get(name),
            NameKind::Output => self.topology.outputs.get(name),
            _ => None,
        };
        self.schema = property.map(|it| it.schema.clone()).unwrap_or_default();
        match name_kind {
            NameKind::Capability => {
                let by_type =
                    || self.types.lookup(TypeKind::Capability, name).map(|it| &self.types[it]);
                let members = ty.capabilities.get(name).map(|it| (&it.properties, &it.attributes));
                let members =
                    members.or_else(|| by_type().map(|it| (&it.properties, &it.attributes)));
                (self.properties, self.attributes) =
                    members.map(|(a, b)| (a.clone(), b.clone())).unwrap_or_default();
            }
            NameKind::Requirement => self.enter_requirement(name),
            NameKind::Interface => {
                let full = self.name(&format!("{}{}", self.interface_prefix, name.as_str()));
                match self
                    .types
                    .find_interface(&self.interfaces.clone(), full.as_ref().unwrap_or(name))
                {
                    Some(it) => self.enter_interface(it.ty, &it.inputs, &it.operations),
                    None => {
                        self.enter_interface_type(self.types.resolve(TypeKind::Interface, name))
                    }
                }
            }
            NameKind::Operation | NameKind::Notification => {
                let operation = self.operations.get(name);
                self.arguments[1] = operation.map(|it| it.inputs.clone()).unwrap_or_default();
            }
            _ => {}
        }
    }

    /// Goes into `body`, which is of this kind and may stand under `name`.
    pub fn enter_definition(
        &mut self,
        definition_kind: DefinitionKind,
        name: Option<&Name>,
        body: &'a Node,
    ) {
        let written = |keyname| body.get(keyname).and_then(Name::of);
        let types = self.types;
        let typed = |kind, keyname| named_type(types, kind, written(keyname).as_ref());
        match (definition_kind, name) {
            (DefinitionKind::Type(kind), Some(name)) => {
                let ty = types.resolve(kind, name);
                self.in_type = true;
                self.enter_entity(Entity::AnyOf(ty));
                self.enter_interface_type(ty);
                self.schema = Schema { ty: Some(ty), ..Schema::default() };
            }
            (
                DefinitionKind::Node
                | DefinitionKind::RelationshipTemplate
                | DefinitionKind::Group
                | DefinitionKind::Policy,
                Some(name),
            ) => {
                self.enter_entity(
                    self.entity(definition_kind, name).unwrap_or(Entity::AnyOf(TypeId::UNKNOWN)),
                );
            }
            (DefinitionKind::RequirementAssignment, None) if self.dialect().blueprint => {
                let topology = self.topology;
                let own = self.node().map_or(&[][..], |node| topology.relationships_of(node));
                let here = own.iter().find(|it| topology.assignment(it).span == body.span());
                let of_type = Entity::AnyOf(typed(TypeKind::Relationship, "type"));
                self.enter_entity(here.map_or(of_type, Entity::Relationship));
            }
            // The policy inside a blueprint's group.
            (DefinitionKind::Vendor(_), _)
                if typed(TypeKind::Policy, "type") != TypeId::UNKNOWN =>
            {
                self.take_members(typed(TypeKind::Policy, "type"));
            }
            (DefinitionKind::Workflow, Some(name)) => self.workflow = self.workflow_named(name),
            (DefinitionKind::Step | DefinitionKind::Precondition, _) => {
                self.enter_step(
                    written("target").or(written("node")),
                    written("target_relationship"),
                );
            }
            (DefinitionKind::Trigger, _) => {
                let policies = self.topology.template.policies.iter();
                let policy =
                    policies.into_iter().rfind(|it| it.name.span().start < body.span().start);
                let target = policy.filter(|_| !self.in_type).and_then(|it| it.targets.first());
                self.enter_step(target.cloned(), None);
            }
            (DefinitionKind::TargetFilter, _) => {
                let node = written("node").and_then(|it| self.topology.node_named(&it));
                self.ty =
                    node.map_or(typed(TypeKind::Node, "node"), |it| self.topology.nodes[it].ty);
            }
            (DefinitionKind::Substitution, _) => {
                self.enter_entity(Entity::AnyOf(typed(TypeKind::Node, "node_type")))
            }
            (DefinitionKind::Artifact, _) => {
                self.properties = types[typed(TypeKind::Artifact, "type")].properties.clone()
            }
            (DefinitionKind::Annotation, _) => {
                self.properties = types[typed(TypeKind::Data, "type")].properties.clone()
            }
            (DefinitionKind::Interface, _)
                if self.interface == TypeId::UNKNOWN && written("type").is_some() =>
            {
                self.enter_interface_type(typed(TypeKind::Interface, "type"));
            }
            (DefinitionKind::NodeFilter, _) => self.enter_filter(),
            (DefinitionKind::OperationCall, _) => self.enter_call(written("operation")),
            (DefinitionKind::WorkflowCall, _) => {
                let workflow = written("workflow").and_then(|it| self.workflow_named(&it));
                self.arguments = [Members::default(), self.inputs_of(workflow)];
            }
            (DefinitionKind::Schema, _) => {
                self.schema =
                    Schema { ty: Some(typed(TypeKind::Data, "type")), ..Schema::default() };
            }
            (DefinitionKind::Parameter, _) if self.schema.ty.is_none() => {
                self.schema.ty = written("type").map(|it| types.resolve(TypeKind::Data, &it));
            }
            _ => {}
        }
    }

    pub fn inputs_of(&self, workflow: Option<&Workflow>) -> Members<Property> {
        let own = workflow.map_or(&[][..], |it| &it.inputs);
        self.types.properties(&Members::default(), own, None)
    }

    fn workflow_named(&self, name: &Name) -> Option<&'a Workflow> {
        self.topology.template.workflows.iter().find(|it| it.name == *name)
    }

    pub fn entity(&self, definition_kind: DefinitionKind, name: &Name) -> Option<Entity<'a>> {
        let (types, topology) = (self.types, self.topology);
        let (kind, type_name, properties) = match definition_kind {
            DefinitionKind::Node => return topology.node_named(name).map(Entity::Node),
            DefinitionKind::Group => {
                let group = topology.template.groups.iter().find(|it| it.name == *name)?;
                (TypeKind::Group, &group.type_name, &group.properties)
            }
            DefinitionKind::Policy => {
                let policy = topology.template.policies.iter().find(|it| it.name == *name)?;
                (TypeKind::Policy, &policy.type_name, &policy.properties)
            }
            _ => {
                let template =
                    &topology.relationship_templates[topology.relationship_template_named(name)?];
                (TypeKind::Relationship, &template.type_name, &template.properties)
            }
        };
        Some(Entity::Other(named_type(types, kind, type_name.as_ref()), properties))
    }

    pub fn enter_entity(&mut self, entity: Entity<'a>) {
        self.this = Some(entity);
        self.take_members(self.scope().type_of(entity));
        match entity {
            Entity::Node(node) => {
                let own = &self.topology.nodes[node].template.interfaces;
                self.interfaces = self.types.interfaces(&self.interfaces, own);
            }
            Entity::Relationship(Relationship { members, ty: Some(_), .. }) => {
                self.properties = members.properties.clone();
                self.attributes = members.attributes.clone();
                self.interfaces = members.interfaces.clone();
            }
            _ => {}
        }
    }

    fn take_members(&mut self, id: TypeId) {
        let ty = &self.types[id];
        self.ty = id;
        self.properties = ty.properties.clone();
        self.attributes = ty.attributes.clone();
        self.interfaces = ty.interfaces.clone();
    }

    fn enter_requirement(&mut self, name: &Name) {
        let topology = self.topology;
        let is_here = |place: Span| place.contains(name.span());
        let own = self.node().map_or(&[][..], |node| topology.relationships_of(node));
        let assigned = own.iter().find(|it| is_here(topology.assignment(it).span));
        let defined = self.types[self.ty].requirements.get(name);
        let entity = assigned
            .map(Entity::Relationship)
            .or(defined.map(|it| Entity::Requirement(self.ty, it)));
        self.enter_entity(entity.unwrap_or(Entity::AnyOf(TypeId::UNKNOWN)));
    }

    fn enter_step(&mut self, target: Option<Name>, requirement: Option<Name>) {
        let topology = self.topology;
        // A group acts through its members.
        let member = |name: &Name| {
            topology.template.groups.iter().find(|it| it.name == *name)?.members.first()
        };
        let node = target
            .and_then(|it| topology.node_named(&it).or_else(|| topology.node_named(member(&it)?)));
        let relationship = node.zip(requirement).and_then(|(node, name)| {
            topology.relationships_of(node).iter().find(|it| topology.assignment(it).name == name)
        });
        let entity = relationship.map(Entity::Relationship).or(node.map(Entity::Node));
        self.enter_entity(entity.unwrap_or(Entity::AnyOf(TypeId::UNKNOWN)));
        self.ty = node.map_or(TypeId::UNKNOWN, |node| topology.nodes[node].ty);
    }

    /// A filter is about the node that is wanted, but its `SELF` is the node that wants it.
    fn enter_filter(&mut self) {
        if let Some(relationship) = self.relationship() {
            let wanted = self.topology.wanted_types(self.types, relationship).next();
            self.take_members(wanted.unwrap_or(TypeId::UNKNOWN));
            self.this = Some(Entity::Node(relationship.source));
        }
    }

    fn enter_call(&mut self, call: Option<Name>) {
        let Some((interface, operation)) = call.as_ref().and_then(|it| it.rsplit_once('.')) else {
            return;
        };
        for (name_kind, name) in
            [(NameKind::Interface, interface), (NameKind::Operation, operation)]
        {
            self.name(name).iter().for_each(|name| self.enter_member(name_kind, name));
        }
    }

    fn enter_interface_type(&mut self, id: TypeId) {
        let ty = &self.types[id];
        self.enter_interface(id, &ty.inputs, &ty.operations);
    }

    fn enter_interface(
        &mut self,
        ty: TypeId,
        inputs: &Members<Property>,
        operations: &Members<Operation>,
    ) {
        self.interface = ty;
        self.arguments = [inputs.clone(), Members::default()];
        self.operations = operations.clone();
    }
}

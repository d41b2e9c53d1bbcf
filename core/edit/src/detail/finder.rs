//! Looks a path up in the text and in the types.

use std::sync::Arc;

use toscope_base::{ItemKind, ItemPath, TypeKind};
use toscope_model::topology::{Entity, Scope, Topology, named_type};
use toscope_model::types::{Interface, Members, Primitive, Property, Schema, TypeId, Types};
use toscope_syntax::grammar::{Assignment, InterfaceDefinition};
use toscope_yaml::Name;

use super::found::{FoundValue, ValueKind};
use super::in_type;
use super::route::{self, YamlCursor};
use super::value_path::{Member, ValuePath};
use crate::definition::{Definition, is_in_type};
use crate::editor::Editor;
use crate::entry_file::{is_in_entry_file, must_be_in_entry_file};
use crate::refusal::Refusal;

#[derive(Clone, Copy)]
pub struct ValueFinder<'a> {
    pub types: &'a Types,
    pub topology: &'a Topology,
}

pub(super) fn finder(editor: Editor<'_>) -> ValueFinder<'_> {
    ValueFinder { types: editor.types, topology: editor.topology }
}

impl<'a> ValueFinder<'a> {
    pub fn find(self, path: &ItemPath) -> Result<FoundValue<'a>, Refusal> {
        self.value(&ValuePath::parse(path)?)
    }

    pub(super) fn value(self, at: &ValuePath) -> Result<FoundValue<'a>, Refusal> {
        if let (true, Member::Keyname(name)) = (is_in_type(&at.owner), at.member) {
            return in_type::find(&Definition::find(self.types, &at.owner)?, name, at.keys);
        }
        let member = self.member(&at.owner, at.member)?;
        Ok(at.keys.iter().fold(member, |found, key| found.child(self.types, key)))
    }

    pub(super) fn member(
        self,
        owner: &ItemPath,
        member: Member,
    ) -> Result<FoundValue<'a>, Refusal> {
        let this = self.entity(owner)?;
        if self.topology.dialect.blueprint {
            must_be_in_blueprints(member)?;
        }
        let found = FoundValue {
            this,
            ..FoundValue::new(self.types, ValueKind::Verbatim, Schema::default())
        };
        if let Member::Property { capability, name } = member {
            return Ok(self.property(found, capability, name));
        }
        let body = self.body(owner, this, member);
        let end = route::route(&body, owner, member, self.topology.dialect).end;
        let found = FoundValue { value: end.node, key: end.key, ..found };
        let text = Primitive::String.schema();
        Ok(match member {
            Member::Keyname(name) => self.keyname(found, owner, name, body),
            Member::Artifact { keyname: "type", .. } => FoundValue {
                value_kind: ValueKind::TypeName(TypeKind::Artifact),
                schema: text,
                ..found
            },
            Member::Artifact { name, keyname: "properties" } => {
                let ty = route::part(&body, ("artifacts", name)).key("type").node;
                let ty = ty.as_ref().and_then(Name::of);
                let owner = named_type(self.types, TypeKind::Artifact, ty.as_ref());
                let members = self.types[owner].properties.clone();
                FoundValue { value_kind: ValueKind::Data, members, ..found }.of_maps()
            }
            Member::Inputs { interface, operation } => {
                let interface = this.and_then(|this| self.interface(this, interface));
                let members = interface.and_then(|interface| match operation {
                    Some(name) => Some(interface.operations.get(name)?.inputs.clone()),
                    None => Some(interface.inputs),
                });
                FoundValue {
                    value_kind: ValueKind::Data,
                    members: members.unwrap_or_default(),
                    ..found
                }
                .of_maps()
            }
            _ => FoundValue { schema: text, ..found },
        })
    }

    /// `None` for an owner that `SELF` cannot mean.
    pub fn entity(self, owner: &ItemPath) -> Result<Option<Entity<'a>>, Refusal> {
        let Self { types, topology } = self;
        let (groups, policies) = (&topology.template.groups, &topology.template.policies);
        let other = |kind, ty: &Option<Name>, properties| {
            Some(Entity::Other(named_type(types, kind, ty.as_ref()), properties))
        };
        let lacks = |what: &str, name: &str, known: Vec<&str>| {
            Refusal::unknown(&format!("there is no {what}"), name, known.into_iter())
        };
        let parameter = |what, name: &str, all: &Members<Property>| match all.get(name) {
            Some(_) => Ok(None),
            None => Err(lacks(what, name, all.names().collect())),
        };
        must_be_in_entry_file(types, owner)?;
        if let Some((_, requirement, _)) = owner.as_relationship() {
            return match topology.relationship_at(owner) {
                Some(relationship) => Ok(Some(Entity::Relationship(relationship))),
                None => Err(lacks("such assignment of", requirement, Vec::new())),
            };
        }
        match owner.as_top_level() {
            _ if owner.segments().is_empty() => Ok(None),
            Some((ItemKind::Node, name)) => match topology.node_named(name) {
                Some(node) => Ok(Some(Entity::Node(node))),
                None => Err(lacks("node template", name, topology.node_names().collect())),
            },
            Some((ItemKind::Group, name)) => match groups.iter().find(|it| *it.name == *name) {
                Some(it) => Ok(other(TypeKind::Group, &it.type_name, &it.properties)),
                None => Err(lacks("group", name, groups.iter().map(|it| &*it.name).collect())),
            },
            Some((ItemKind::Policy, name)) => match policies.iter().find(|it| *it.name == *name) {
                Some(it) => Ok(other(TypeKind::Policy, &it.type_name, &it.properties)),
                None => Err(lacks("policy", name, policies.iter().map(|it| &*it.name).collect())),
            },
            Some((ItemKind::Input, name)) => parameter("input", name, &topology.inputs),
            Some((ItemKind::Output, name)) => parameter("output", name, &topology.outputs),
            _ => Err(Refusal::new(format!("{owner} can only be changed in the text"))),
        }
    }

    /// The definition of an input or an output of the topology.
    pub fn parameter(self, path: &ItemPath) -> Option<&'a Arc<Property>> {
        match path.as_top_level().filter(|_| is_in_entry_file(self.types, path))? {
            (ItemKind::Input, name) => self.topology.inputs.get(name),
            (ItemKind::Output, name) => self.topology.outputs.get(name),
            _ => None,
        }
    }

    pub fn type_of(self, this: Entity<'a>) -> TypeId {
        match this {
            Entity::Relationship(relationship) => relationship.ty.unwrap_or(TypeId::UNKNOWN),
            _ => {
                Scope { types: self.types, topology: Some(self.topology), this: None }.type_of(this)
            }
        }
    }

    /// The type that defines them, the definitions, and the assignments.
    pub fn properties(
        self,
        this: Entity<'a>,
        capability: Option<&str>,
    ) -> (TypeId, &'a Members<Property>, Vec<&'a Assignment>) {
        let Self { types, topology } = self;
        let ty = self.type_of(this);
        let (ty, definitions) = match (this, capability) {
            (Entity::Relationship(it), None) => (ty, &it.members.properties),
            (_, None) => (ty, &types[ty].properties),
            (_, Some(name)) => match types[ty].capabilities.get(name) {
                Some(defined) => (defined.ty, &defined.properties),
                None => (TypeId::UNKNOWN, &types[TypeId::UNKNOWN].properties),
            },
        };
        let assigned = match (this, capability) {
            (Entity::Node(node), None) => topology.nodes[node].template.properties.iter().collect(),
            (Entity::Node(node), Some(name)) => {
                let capability = topology.nodes[node].template.capability(name);
                capability.iter().flat_map(|it| &it.properties).collect()
            }
            (Entity::Relationship(it), None) => topology.relationship_properties(it).collect(),
            (Entity::Other(_, assigned), None) => assigned.iter().collect(),
            _ => Vec::new(),
        };
        (ty, definitions, assigned)
    }

    /// The interfaces that its type gives it, and those that it assigns.
    pub fn interfaces(
        self,
        this: Entity<'a>,
    ) -> (&'a Members<Interface>, &'a [Arc<InterfaceDefinition>]) {
        let of_type = &self.types[self.type_of(this)].interfaces;
        match this {
            Entity::Node(node) => (of_type, &self.topology.nodes[node].template.interfaces),
            Entity::Relationship(it) => match it.template {
                Some(template) => {
                    let template = &self.topology.relationship_templates[template];
                    (&it.members.interfaces, &template.interfaces)
                }
                None => (&it.members.interfaces, &self.topology.assignment(it).interfaces),
            },
            _ => (of_type, &[]),
        }
    }

    /// By the name that the template gives it, if it assigns it.
    pub fn interface(self, this: Entity<'a>, name: &str) -> Option<Interface> {
        let (defined, assigned) = self.interfaces(this);
        if let Some(own) = assigned.iter().find(|it| it.name.as_str() == name) {
            return Some(self.types.interface_base(defined, own));
        }
        let Interface { name, ty, inputs, operations } = &**defined.get(name)?;
        let (name, inputs, operations) = (name.clone(), inputs.clone(), operations.clone());
        Some(Interface { name, ty: *ty, inputs, operations })
    }

    fn property(
        self,
        found: FoundValue<'a>,
        capability: Option<&str>,
        name: &str,
    ) -> FoundValue<'a> {
        let Some(this) = found.this else { return found };
        let (owner, definitions, assigned) = self.properties(this, capability);
        let assignment = assigned.into_iter().find(|it| it.name.as_str() == name);
        FoundValue {
            value: assignment.map(|it| it.value.clone()),
            key: assignment.map(|it| it.name.span()),
            this: Some(this),
            ..FoundValue::of_property(self.types, ValueKind::Data, owner, definitions.get(name))
        }
    }

    fn keyname(
        self,
        found: FoundValue<'a>,
        owner: &ItemPath,
        name: &str,
        body: YamlCursor,
    ) -> FoundValue<'a> {
        let parameter = self.parameter(owner);
        let text = Primitive::String.schema();
        let of_texts = |it: Primitive| Schema { entry: Some(text.clone().into()), ..it.schema() };
        let (value_kind, schema) = match (name, parameter) {
            ("type" | "entry_schema" | "item_type", _) => {
                (ValueKind::TypeName(type_kind(owner)), text.clone())
            }
            ("default", Some(it)) => (ValueKind::Constant, it.schema.clone()),
            ("value", Some(it)) => (ValueKind::Data, it.schema.clone()),
            ("required" | "hidden", _) => (ValueKind::Verbatim, Primitive::Boolean.schema()),
            ("metadata", _) => (ValueKind::Verbatim, of_texts(Primitive::Map)),
            ("members" | "targets", _) => (ValueKind::Verbatim, of_texts(Primitive::List)),
            ("constraints", _) => (ValueKind::Clause, Primitive::List.schema()),
            ("validation", _) => (ValueKind::Clause, Schema::default()),
            ("triggers", _) => (ValueKind::Verbatim, Primitive::Map.schema()),
            _ => (ValueKind::Verbatim, text.clone()),
        };
        let value = match parameter.filter(|it| it.definition.bare) {
            Some(_) => body.node.filter(|_| name == "value"),
            // The short form of `relationship` is its type.
            None if name == "type" && found.this.is_some() && !body.is_map() => body.node,
            None => found.value,
        };
        FoundValue {
            value,
            key: found.key,
            this: found.this,
            ..FoundValue::new(self.types, value_kind, schema)
        }
    }
}

fn type_kind(owner: &ItemPath) -> TypeKind {
    match owner.kind() {
        _ if owner.as_relationship().is_some() => TypeKind::Relationship,
        Some(ItemKind::Node) => TypeKind::Node,
        Some(ItemKind::Group) => TypeKind::Group,
        Some(ItemKind::Policy) => TypeKind::Policy,
        _ => TypeKind::Data,
    }
}

pub(super) fn must_be_in_blueprints(member: Member) -> Result<(), Refusal> {
    match member {
        Member::Artifact { .. } => Err(Refusal::new("a blueprint has no artifacts")
            .hint("name the file in an operation or a property")),
        Member::Inputs { operation: None, .. } => {
            Err(Refusal::new("in a blueprint an interface has no inputs of its own")
                .hint("give them to each operation"))
        }
        _ => Ok(()),
    }
}

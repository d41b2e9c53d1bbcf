//! Reads types of all kinds, and functions.

use toscope_base::{ItemKind, TypeKind};
use toscope_model::topology::Entity;
use toscope_model::types::TypeId;
use toscope_syntax::grammar::{Restriction, TypeDefinition, valid_kinds};

use super::interfaces::Operations;
use super::members::{Defined, flag};
use super::reader::{Field, Reader, items_of};
use super::term::{Namespace, Role, Term, Value};
use super::values::Expected;

impl<'a> Reader<'a> {
    pub fn type_definition(&self, id: TypeId, definition: &'a TypeDefinition) -> Term<'a> {
        let (reader, kind) = (self.within(Some(Entity::AnyOf(id))), definition.kind);
        let (name, value) = (definition.name.node(), &definition.body);
        let field = Field { key: &definition.name, name, value, siblings: &[] };
        let entries = if kind == TypeKind::Interface {
            let members = |ty: TypeId| (&self.types()[ty].inputs, &self.types()[ty].operations);
            let (resolved, inherited) = (Some(members(id)), self.types()[id].parent.map(members));
            reader
                .interface_body(field, Operations { owner: id, defines: true, resolved, inherited })
        } else {
            self.keynames(field, "derived_from").map(|it| reader.type_keyname(it, id)).collect()
        };
        let value = Value::map_over(entries, move |key| reader.inherited_by(id, key));
        self.term(field, Role::Definition(ItemKind::Type(kind)), value)
            .defining(Namespace::Type(kind))
    }

    fn type_keyname(&self, field: Field<'a>, id: TypeId) -> Term<'a> {
        let ty = &self.types()[id];
        let names =
            |key, kinds: &[TypeKind]| self.set(field.called(key), |it| self.type_name(kinds, it));
        let valid = valid_kinds(ty.kind(), self.dialect);
        match (field.key, ty.kind()) {
            ("derived_from", kind) => {
                let parent = self.known(ty.parent);
                self.keyname(field, parent.unwrap_or_else(|| self.type_name(&[kind], field.value)))
            }
            ("properties", _) => self.definitions(field, self.of_type(ItemKind::Property, id)),
            ("attributes" | "runtime_properties", _) => {
                self.definitions(field.called("attributes"), self.of_type(ItemKind::Attribute, id))
            }
            ("capabilities", _) => self.section_of(field, |named| self.capabilities_of(named, id)),
            ("requirements", _) => self.section_of(field, |named| self.requirements_of(named, id)),
            ("interfaces" | "source_interfaces" | "target_interfaces", _) => {
                self.defined_interfaces(field, id)
            }
            ("artifacts", _) => {
                self.section(field, |it| self.member(it, ItemKind::Artifact, id, self.artifact(it)))
            }
            ("triggers", _) => self.triggers(field, ty.name(), None),
            ("valid_source_types" | "valid_source_node_types", TypeKind::Capability) => {
                names("valid_source_types", valid)
            }
            ("valid_target_types" | "valid_capability_types" | "valid_targets", _) => {
                // Many files list node types here, for which 2.0 has a keyname of their own.
                let is_node = |it| {
                    self.lookup(valid, it)
                        .is_some_and(|it| self.types()[it].kind() == TypeKind::Node)
                };
                let are_nodes =
                    matches!(items_of(field.value), all @ [_, ..] if all.iter().all(is_node));
                names(
                    if are_nodes { "valid_target_node_types" } else { "valid_target_types" },
                    valid,
                )
            }
            ("members" | "targets", TypeKind::Group) => names("members", valid),
            ("targets", _) => names("targets", valid),
            ("valid_relationship_types", _) => names(field.key, &[TypeKind::Relationship]),
            ("valid_source_node_types" | "valid_target_node_types" | "valid_sources", _) => {
                names(field.key, &[TypeKind::Node])
            }
            ("file_ext", _) => self.set(field, |it| self.verbatim(it)),
            // ONAP repeats the name of a type inside it.
            ("name", kind) if field.value.text() == Some(ty.name()) => {
                self.keyname(field, Value::name(Namespace::Type(kind), ty.name()))
            }
            _ => self.schema_keyname(field, Expected { ty: Some(id), entry: None }),
        }
    }

    fn inherited_by(&self, id: TypeId, key: &str) -> Option<Value<'a>> {
        let (types, ty) = (self.types(), &self.types()[id]);
        let span = ty.definition.as_ref()?.name.span();
        let restricted = |it| self.known_types(ty.restriction(it), span);
        match key {
            // These roots have no members, and 2.0 does without them.
            "derived_from" => {
                let has_members = [TypeKind::Node, TypeKind::Relationship, TypeKind::Group];
                (!has_members.contains(&ty.kind())).then(|| self.root_type(ty.kind()))
            }
            "abstract" => Some(flag(false)),
            "properties" => {
                Some(self.definitions_of(Vec::new(), self.of_type(ItemKind::Property, id)))
            }
            "attributes" => {
                Some(self.definitions_of(Vec::new(), self.of_type(ItemKind::Attribute, id)))
            }
            "capabilities" => Some(self.capabilities_of(Vec::new(), id)),
            "requirements" => Some(self.requirements_of(Vec::new(), id)),
            "interfaces" | "source_interfaces" | "target_interfaces" => {
                Some(self.inherited_interfaces(key, ty.parent?, true))
            }
            "valid_source_types" | "valid_target_types" | "members" | "targets" => {
                self.known_types(ty.valid_types.as_deref(), span)
            }
            "valid_relationship_types" => restricted(Restriction::Relationships),
            "valid_source_node_types" => restricted(Restriction::SourceNodes),
            "valid_target_node_types" => restricted(Restriction::TargetNodes),
            "entry_schema" | "key_schema" => self.inherited_schema(&types[ty.parent?].schema, key),
            _ => None,
        }
    }

    fn of_type(&self, kind: ItemKind, id: TypeId) -> Defined<'a> {
        let of = |ty| self.members(kind, ty).definitions;
        let namespace = Namespace::Member(ItemKind::Property, id);
        let inherited = [self.types()[id].parent.map(of), None];
        Defined { kind, namespace, resolved: Some(of(id)), inherited }
    }

    fn capabilities_of(&self, named: Vec<Field<'a>>, id: TypeId) -> Value<'a> {
        let (reader, types) = (*self, self.types());
        let all = named.into_iter().map(|it| self.capability_definition(it, id));
        Value::map_over(all.collect(), move |name| {
            let base = types[types[id].parent?].capabilities.get(name)?;
            Some(reader.over_capability(Vec::new(), &base.name, id, base.ty))
        })
    }

    fn requirements_of(&self, named: Vec<Field<'a>>, id: TypeId) -> Value<'a> {
        let (reader, types) = (*self, self.types());
        let all = named.into_iter().map(|it| self.requirement_definition(it, id));
        Value::map_over(all.collect(), move |name| {
            types[types[id].parent?].requirements.get(name)?;
            Some(reader.over_requirement(Vec::new(), name, id))
        })
    }

    pub fn function(&self, field: Field<'a>) -> Term<'a> {
        let read = |it: Field<'a>| match it.key {
            "signatures" => {
                let signatures =
                    self.elements(items_of(it.value), |it| self.signature(Field::bare(it)));
                self.keyname(it, Value::List(signatures))
            }
            _ => self.other(it),
        };
        let value = Value::map(self.keynames(field, "signatures").map(read).collect());
        self.term(field, Role::Named("function"), value).defining(Namespace::Function)
    }

    fn signature(&self, field: Field<'a>) -> Value<'a> {
        let mut entries = Vec::new();
        for it in self.keynames(field, "result") {
            match it.key {
                "arguments" | "optional_arguments" => {
                    let schemas =
                        self.elements(items_of(it.value), |it| self.schema(Field::bare(it)));
                    entries.push(self.keyname(it, Value::List(schemas)));
                }
                "result" => entries.push(self.keyname(it, self.schema(it))),
                "implementation" => self.implementation(it, &mut entries),
                _ => entries.push(self.other(it)),
            }
        }
        Value::map_over(entries, |key| (key == "variadic").then(|| flag(false)))
    }
}

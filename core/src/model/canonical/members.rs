//! Reads the definitions of properties, attributes, parameters, capabilities and requirements.

use toscope_base::{ItemKind, TypeKind};
use toscope_model::topology::Entity;
use toscope_model::types::{Members, Property, Schema, TypeId};
use toscope_syntax::grammar::{Call, Occurrences};
use toscope_yaml::Node;

use super::reader::{Field, Reader};
use super::scalar::Scalar;
use super::term::{Namespace, Role, Term, Value};
use super::values::Expected;

/// What the model has made of one section of definitions.
#[derive(Clone, Copy)]
pub(super) struct Defined<'a> {
    pub kind: ItemKind,
    pub namespace: Namespace,
    /// With the refinements of this section.
    pub resolved: Option<&'a Members<Property>>,
    /// Without them. Of two, the first that has a name counts.
    pub inherited: [Option<&'a Members<Property>>; 2],
}

impl<'a> Defined<'a> {
    /// For a section that refines nothing.
    pub fn new(
        kind: ItemKind,
        namespace: Namespace,
        resolved: Option<&'a Members<Property>>,
    ) -> Self {
        Self { kind, namespace, resolved, inherited: [None; 2] }
    }

    fn base(&self, name: &str) -> Option<&'a Property> {
        self.inherited.iter().flatten().find_map(|it| it.get(name)).map(|it| &**it)
    }
}

impl<'a> Reader<'a> {
    pub fn definitions(&self, field: Field<'a>, defined: Defined<'a>) -> Term<'a> {
        self.section_of(field, |named| self.definitions_of(named, defined))
    }

    pub fn definitions_of(&self, named: Vec<Field<'a>>, defined: Defined<'a>) -> Value<'a> {
        let (reader, all) = (*self, named.into_iter().map(|it| self.definition(it, defined)));
        Value::map_over(all.collect(), move |name| {
            Some(reader.over_property(Vec::new(), Some(defined.base(name)?)))
        })
    }

    fn definition(&self, field: Field<'a>, defined: Defined<'a>) -> Term<'a> {
        let resolved = defined.resolved.and_then(|it| it.get(field.key));
        let resolved = resolved.filter(|it| it.name().span() == field.name.span());
        let base = defined.base(field.key);
        let expected = match resolved {
            Some(property) => Expected::of(&property.schema),
            None => match field.get("type").and_then(|it| self.lookup(&[TypeKind::Data], it)) {
                Some(ty) => Expected { ty: Some(ty), entry: None },
                None => base.map(|it| Expected::of(&it.schema)).unwrap_or_default(),
            },
        };
        // Before 1.3, tools take the `value` of a property for its default.
        let is_property = matches!(defined.kind, ItemKind::Property | ItemKind::Attribute);
        let is_default = is_property && !self.dialect.refines && field.get("default").is_none();
        let value = |it: Field<'a>| {
            let key = if is_default { "default" } else { "value" };
            self.keyname(it.called(key), self.value(it.value, expected))
        };
        let is_bare = resolved.map_or_else(|| self.is_bare(field.value), |it| it.definition.bare);
        let entries = match is_bare {
            true if defined.kind == ItemKind::Output && self.this.is_some() => {
                let mapping =
                    self.keyname(field.called("mapping"), self.attribute_mapping(field.value));
                Vec::from_iter((!field.value.is_null()).then_some(mapping))
            }
            true => vec![value(field)],
            false => (self.keynames(field, "value").map(|it| match it.key {
                "default" => self.keyname(it, self.value(it.value, expected)),
                "value" => value(it),
                "mapping" => self.keyname(it, self.attribute_mapping(it.value)),
                _ => self.schema_keyname(it, expected),
            }))
            .collect(),
        };
        let flag = |key| field.get(key).and_then(|it| it.scalar()?.as_loose_bool()) == Some(true);
        let term =
            self.term(field, Role::Definition(defined.kind), self.over_property(entries, base));
        Term {
            defines: base.is_none(),
            is_secret: !is_bare && flag("password"),
            ..term.naming(Some(defined.namespace))
        }
    }

    /// Whether it is a value, for a definition that the model does not have.
    fn is_bare(&self, node: &Node) -> bool {
        let keynames = ["type", "description", "default", "required", "value", "mapping"];
        !node.is_omitted()
            && (Call::of(node, self.dialect).is_some()
                || node.entries().is_none_or(|it| !it.is_empty())
                    && keynames.iter().all(|it| node.get(it).is_none()))
    }

    fn over_property(&self, entries: Vec<Term<'a>>, base: Option<&'a Property>) -> Value<'a> {
        let reader = *self;
        Value::map_over(entries, move |key| match key {
            "required" => Some(flag(base.is_none_or(|it| it.required))),
            "status" => Some(Value::word("supported")),
            "default" => reader.preset(base.filter(|it| !it.fixed)?),
            "value" => reader.preset(base.filter(|it| it.fixed)?),
            "description" => Some(Value::word(base?.description.as_ref()?.as_str().trim_end())),
            _ => reader.inherited_schema(&base?.schema, key),
        })
    }

    pub fn inherited_schema(&self, schema: &'a Schema, key: &str) -> Option<Value<'a>> {
        let inner = match key {
            "type" => return self.known(schema.ty),
            "entry_schema" => schema.entry.as_deref()?,
            "key_schema" => schema.key.as_deref()?,
            _ => return None,
        };
        let reader = *self;
        Some(Value::map_over(Vec::new(), move |key| reader.inherited_schema(inner, key)))
    }

    /// One of those that a schema shares with a property and a data type, or any other.
    pub fn schema_keyname(&self, field: Field<'a>, expected: Expected<'a>) -> Term<'a> {
        match field.key {
            "type" | "item_type" | "data_type" => {
                self.keyname(field, self.type_name(&[TypeKind::Data], field.value))
            }
            "constraints" | "validation" => self.constraints(field, expected.ty),
            "entry_schema" | "key_schema" => self.keyname(field, self.schema(field)),
            _ => self.other(field),
        }
    }

    pub fn schema(&self, field: Field<'a>) -> Value<'a> {
        let ty = self.lookup(&[TypeKind::Data], field.get("type").unwrap_or(field.value));
        let read = |it| self.schema_keyname(it, Expected { ty, entry: None });
        Value::map(self.keynames(field, "type").map(read).collect())
    }

    pub fn capability_definition(&self, field: Field<'a>, owner: TypeId) -> Term<'a> {
        let types = self.types();
        let resolved = types[owner].capabilities.get(field.key);
        let ty = resolved.map_or(TypeId::UNKNOWN, |it| it.ty);
        let mut entries = Vec::new();
        for it in self.keynames(field, "type") {
            let names = |it, kind| self.set(it, |name| self.type_name(&[kind], name));
            entries.push(match it.key {
                "type" => self.keyname(it, self.type_name(&[TypeKind::Capability], it.value)),
                "properties" | "attributes" => {
                    self.definitions(it, self.of_capability(it.key, field.key, owner))
                }
                "valid_source_types" | "valid_source_node_types" => {
                    names(it.called("valid_source_types"), TypeKind::Node)
                }
                "valid_relationship_types" => names(it, TypeKind::Relationship),
                _ if is_bound(it) => continue,
                _ => self.other(it),
            });
        }
        self.add_bounds(field, resolved.and_then(|it| it.occurrences), &mut entries);
        let value = self.over_capability(entries, field.key, owner, ty);
        self.member(field, ItemKind::Capability, owner, value)
    }

    pub fn over_capability(
        &self,
        entries: Vec<Term<'a>>,
        name: &'a str,
        owner: TypeId,
        ty: TypeId,
    ) -> Value<'a> {
        let (reader, types) = (*self, self.types());
        let base = types[owner].parent.and_then(|it| types[it].capabilities.get(name));
        Value::map_over(entries, move |key| match key {
            "type" => reader.known(Some(base?.ty)),
            "properties" | "attributes" => {
                Some(reader.definitions_of(Vec::new(), reader.of_capability(key, name, owner)))
            }
            "valid_source_types" => {
                let inherited = base.and_then(|it| it.valid_source_types.as_deref());
                let span = types[owner].definition.as_ref()?.name.span();
                reader.known_types(inherited.or(types[ty].valid_types.as_deref()), span)
            }
            // 1.3, 3.7.2.1.
            "occurrences" => {
                Some(base.and_then(|it| it.occurrences).map_or(Value::Bounds(1, None), bounds))
            }
            _ => None,
        })
    }

    fn of_capability(&self, section: &str, name: &str, owner: TypeId) -> Defined<'a> {
        let types = self.types();
        let of_attributes = section == "attributes";
        let of = |ty: TypeId| {
            let capability = types[ty].capabilities.get(name)?;
            Some(if of_attributes { &capability.attributes } else { &capability.properties })
        };
        let ty = types[owner].capabilities.get(name).map_or(TypeId::UNKNOWN, |it| it.ty);
        let kind = if of_attributes { ItemKind::Attribute } else { ItemKind::Property };
        Defined {
            kind,
            namespace: Namespace::Member(ItemKind::Property, ty),
            resolved: of(owner),
            inherited: [types[owner].parent.and_then(of), Some(self.members(kind, ty).definitions)],
        }
    }

    pub fn requirement_definition(&self, field: Field<'a>, owner: TypeId) -> Term<'a> {
        let resolved = self.types()[owner].requirements.get(field.key);
        let reader = self.within(resolved.map(|it| Entity::Requirement(owner, it)));
        let node = resolved.and_then(|it| it.node).unwrap_or(TypeId::UNKNOWN);
        let relationship = resolved.and_then(|it| it.relationship).unwrap_or(TypeId::UNKNOWN);
        // The drafts have the type in the short form or under `type`, and then a name here.
        let names_capability = field.get("type").is_some() || field.value.scalar().is_some();
        let mut entries = Vec::new();
        for it in self.requirement_keynames(field, "type") {
            entries.push(match it.key {
                "capability" if names_capability => self.other(it.called("capability_name")),
                "type" | "capability" => {
                    let kinds = [TypeKind::Capability, TypeKind::Node];
                    match self.lookup(&kinds, it.value).map(|ty| self.types()[ty].kind()) {
                        Some(TypeKind::Node) => {
                            self.keyname(it.called("node"), self.type_name(&kinds, it.value))
                        }
                        None if self.dialect.must_narrow() => self
                            .keyname(it.called("capability"), self.capability_in(node, it.value).0),
                        _ => {
                            self.keyname(it.called("capability"), self.type_name(&kinds, it.value))
                        }
                    }
                }
                "node" => self.keyname(it, self.type_name(&[TypeKind::Node], it.value)),
                "relationship" => {
                    self.keyname(it, self.type_name(&[TypeKind::Relationship], it.value))
                }
                "properties" | "attributes" => {
                    let kind = if it.key == "properties" {
                        ItemKind::Property
                    } else {
                        ItemKind::Attribute
                    };
                    let inherited = [Some(self.members(kind, relationship).definitions), None];
                    let namespace = Namespace::Member(ItemKind::Property, relationship);
                    reader.definitions(it, Defined { kind, namespace, resolved: None, inherited })
                }
                "interfaces" => reader.refined_interfaces(it, relationship),
                "node_filter" => reader.node_filter(it, true, node),
                _ if is_bound(it) => continue,
                _ => self.other(it),
            });
        }
        let occurrences = resolved.and_then(|it| it.occurrences);
        self.add_bounds(field, occurrences, &mut entries);
        // What holds without them depends on the dialect, so it may change with the version alone.
        let is_new = self.types()[owner]
            .parent
            .is_none_or(|it| self.types()[it].requirements.get(field.key).is_none());
        if is_new && occurrences.is_none() && entries.iter().all(|it| it.key != "occurrences") {
            entries.push(self.keyname(field.called("occurrences"), self.usual_occurrences()));
        }
        let value = self.over_requirement(entries, field.key, owner);
        self.member(field, ItemKind::Requirement, owner, value)
    }

    pub fn over_requirement(&self, entries: Vec<Term<'a>>, name: &str, owner: TypeId) -> Value<'a> {
        let (reader, types) = (*self, self.types());
        let base = types[owner].parent.and_then(|it| types[it].requirements.get(name));
        let own = types[owner].requirements.get(name);
        Value::map_over(entries, move |key| match key {
            "capability" => reader.known(base?.capability),
            "node" => reader.known(own?.node),
            "relationship" => (reader.known(base.and_then(|it| it.relationship)))
                .or_else(|| Some(reader.root_type(TypeKind::Relationship))),
            "occurrences" => Some(base?.occurrences.map_or(reader.usual_occurrences(), bounds)),
            _ => None,
        })
    }

    fn usual_occurrences(&self) -> Value<'a> {
        if self.dialect.counts_relationships() {
            Value::Bounds(0, None)
        } else {
            Value::Bounds(1, Some(1))
        }
    }

    /// Those of a requirement, with those of its relationship among them.
    pub fn requirement_keynames(&self, field: Field<'a>, short: &'static str) -> Vec<Field<'a>> {
        let mut all = Vec::new();
        for it in self.keynames(field, short) {
            match it.key {
                "relationship" if it.value.entries().is_some() => {
                    let inner = self.keynames(it, "type");
                    all.extend(
                        inner.map(
                            |it| if it.key == "type" { it.called("relationship") } else { it },
                        ),
                    );
                }
                "relationship_type" => all.push(it.called("relationship")),
                _ => all.push(it),
            }
        }
        all
    }

    /// `read` is what the model has made of the keynames of `owner` that give bounds.
    pub fn add_bounds(&self, owner: Field<'a>, read: Option<Occurrences>, out: &mut Vec<Term<'a>>) {
        let mut written = self.keynames(owner, "").filter(|it| is_bound(*it)).peekable();
        let Some(&first) = written.peek() else { return };
        let is_written =
            |it: &Occurrences| self.keynames(owner, "").any(|field| field.value.span() == it.span);
        match read.filter(is_written) {
            Some(read) => out.push(self.keyname(first.called("occurrences"), bounds(read))),
            None => out.extend(written.map(|it| match it.key {
                "count_range" => self.other(it.called("occurrences")),
                _ => self.other(it),
            })),
        }
    }

    /// A member of a type, which defines its name unless it is inherited.
    pub fn member(
        &self,
        field: Field<'a>,
        kind: ItemKind,
        owner: TypeId,
        value: Value<'a>,
    ) -> Term<'a> {
        let types = self.types();
        let is_inherited = types[owner].parent.is_some_and(|parent| match kind {
            ItemKind::Capability => types[parent].capabilities.get(field.key).is_some(),
            ItemKind::Requirement => types[parent].requirements.get(field.key).is_some(),
            ItemKind::Interface => types[parent].interfaces.get(field.key).is_some(),
            _ => types[parent].artifacts.get(field.key).is_some(),
        });
        let term = self.term(field, Role::Definition(kind), value);
        Term { defines: !is_inherited, ..term.naming(Some(Namespace::Member(kind, owner))) }
    }
}

pub(super) fn flag<'a>(value: bool) -> Value<'a> {
    Value::Scalar(Scalar::plain(if value { "true" } else { "false" }))
}

pub(super) fn is_bound(field: Field) -> bool {
    matches!(field.key, "occurrences" | "count_range" | "lower_bound" | "upper_bound")
}

fn bounds<'a>(occurrences: Occurrences) -> Value<'a> {
    Value::Bounds(occurrences.min, occurrences.max)
}

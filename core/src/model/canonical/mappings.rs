//! Reads substitution mappings.

use toscope_base::{ItemKind, TypeKind};
use toscope_model::topology::Entity;
use toscope_model::types::TypeId;
use toscope_yaml::Node;

use super::reader::{Field, Reader};
use super::term::{Namespace, Role, Term, Value};
use super::values::Expected;

impl<'a> Reader<'a> {
    pub fn substitution_mappings(&self, field: Field<'a>) -> Term<'a> {
        let ty = field.get("node_type").and_then(|it| self.lookup(&[TypeKind::Node], it));
        let ty = ty.unwrap_or(TypeId::UNKNOWN);
        let reader = self.within(Some(Entity::AnyOf(ty)));
        let mappings = |section, kind, read: &dyn Fn(Field<'a>) -> Value<'a>| {
            let namespace = Some(Namespace::Member(kind, ty));
            self.section(section, |it| {
                let (it, value) = match it.name.items() {
                    // In 2.0, the key of a requirement may say how many assignments it takes.
                    Some([name, count]) if let Some(key) = name.text() => {
                        let count = self.other(Field::bare(count).called("count"));
                        let target = self.keyname(it.called("mapping"), read(it));
                        (it.called(key), Value::map(vec![count, target]))
                    }
                    _ => (it, read(it)),
                };
                self.term(it, Role::Named("mapping"), value).naming(namespace)
            })
        };
        let read = |it: Field<'a>| match it.key {
            "node_type" => self.keyname(it, self.type_name(&[TypeKind::Node], it.value)),
            "substitution_filter" => reader.node_filter(it, false, ty),
            "properties" => {
                mappings(it, ItemKind::Property, &|it| self.mapped_value(it, ItemKind::Input, ty))
            }
            "attributes" => {
                mappings(it, ItemKind::Property, &|it| self.mapped_value(it, ItemKind::Output, ty))
            }
            "capabilities" => mappings(it, ItemKind::Capability, &|it| {
                self.mapped_member(it.value, ItemKind::Capability)
            }),
            "requirements" => mappings(it, ItemKind::Requirement, &|it| {
                self.mapped_member(it.value, ItemKind::Requirement)
            }),
            "interfaces" => {
                mappings(it, ItemKind::Interface, &|it| self.mapped_interface(it.value))
            }
            _ => self.other(it),
        };
        self.keyname(field, Value::map(self.keynames(field, "node_type").map(read).collect()))
    }

    /// An input or an output, in any of its forms, or else a constant.
    fn mapped_value(&self, field: Field<'a>, kind: ItemKind, owner: TypeId) -> Value<'a> {
        let keyed = |key| field.value.only_entry().and_then(|_| field.value.get(key));
        let property = self.types()[owner].properties.get(field.key);
        let expected = property.map(|it| Expected::of(&it.schema)).unwrap_or_default();
        if let Some(constant) = keyed("value") {
            return self.value(constant, expected);
        }
        let written = keyed("mapping").unwrap_or(field.value);
        let is_parameter = |name: &Node| {
            let all = self
                .topology
                .map(|it| if kind == ItemKind::Input { &it.inputs } else { &it.outputs });
            all.zip(name.text()).is_some_and(|(all, name)| all.get(name).is_some())
        };
        match written.items() {
            None if is_parameter(written) => self.reference(self.local(kind), written),
            Some([only]) if is_parameter(only) => self.reference(self.local(kind), only),
            Some([first, _, ..]) if self.type_of_template(Some(first)) != TypeId::UNKNOWN => {
                self.mapped_member(written, ItemKind::Property)
            }
            _ => self.value(written, expected),
        }
    }

    /// A node template and its member. 2.0 also has a node alone, and lists of both.
    fn mapped_member(&self, written: &'a Node, kind: ItemKind) -> Value<'a> {
        if written.entries().is_some() {
            let read = |it: Field<'a>| match it.key {
                "mapping" => self.keyname(it, self.mapped_member(it.value, kind)),
                _ => self.other(it),
            };
            let mut entries: Vec<_> = self.keynames(Field::bare(written), "").map(read).collect();
            let is_alone = entries.len() == 1;
            let only = entries.pop_if(|it| is_alone && it.key == "mapping");
            return only.map_or(Value::map(entries), |it| it.value);
        }
        let Some(items) = written.items() else { return self.template_name(written) };
        let owner = self.type_of_template(items.first());
        Value::List(self.elements(items, |item| {
            let is_member = !std::ptr::eq(item, &items[0]) && items[0].scalar().is_some();
            match item.text() {
                Some(name) if is_member && !self.is_selected(name) => {
                    self.reference(Namespace::Member(kind, owner), item)
                }
                _ => self.mapped_member(item, kind),
            }
        }))
    }

    /// 2.0 may map a requirement to two such nodes, which looks like a node and its member.
    fn is_selected(&self, name: &str) -> bool {
        let node = self.topology.and_then(|it| it.nodes.get(it.node_named(name)?));
        self.dialect.counts_relationships() && node.is_some_and(|it| it.template.is_selected())
    }

    fn mapped_interface(&self, written: &'a Node) -> Value<'a> {
        let Some(entries) = written.entries() else {
            return self.mapped_member(written, ItemKind::Interface);
        };
        let read = |it: Field<'a>| {
            let workflow = self.reference(self.local(ItemKind::Workflow), it.value);
            self.term(it, Role::Named("operation"), workflow)
        };
        Value::map(entries.iter().map(Field::of).map(read).collect())
    }
}

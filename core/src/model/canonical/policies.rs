//! Reads groups, policies and triggers.

use toscope_base::{ItemKind, TypeKind};
use toscope_model::topology::Entity;
use toscope_model::types::TypeId;
use toscope_yaml::Node;

use super::reader::{Field, Reader, scope_of};
use super::term::{Namespace, Role, Term, Value};

impl<'a> Reader<'a> {
    pub fn group(&self, field: Field<'a>) -> Term<'a> {
        let value = self.group_or_policy(field, TypeKind::Group);
        self.term(field, Role::Item(ItemKind::Group), value).defining(self.local(ItemKind::Group))
    }

    pub fn policy(&self, field: Field<'a>) -> Term<'a> {
        let value = self.group_or_policy(field, TypeKind::Policy);
        self.term(field, Role::Item(ItemKind::Policy), value).defining(self.local(ItemKind::Policy))
    }

    fn group_or_policy(&self, field: Field<'a>, kind: TypeKind) -> Value<'a> {
        let ty =
            field.get("type").and_then(|it| self.lookup(&[kind], it)).unwrap_or(TypeId::UNKNOWN);
        let reader = self.within(Some(Entity::AnyOf(ty)));
        let read = |it: Field<'a>| match it.key {
            "type" => self.keyname(it, self.type_name(&[kind], it.value)),
            "properties" => reader.assignments(it, self.members(ItemKind::Property, ty)),
            "attributes" => reader.assignments(it, self.members(ItemKind::Attribute, ty)),
            "members" | "targets" => self.set(it, |name| self.template_name(name)),
            "interfaces" => reader.assigned_interfaces(it, ty),
            "triggers" => {
                let only = field.get("targets").and_then(|it| {
                    it.items()?.first().filter(|_| it.items().is_some_and(|it| it.len() == 1))
                });
                reader.triggers(it, field.key, only.filter(|_| self.root.is_across))
            }
            "policies" if self.dialect.blueprint => self.section(it, |it| {
                self.term(it, Role::Named("policy"), self.group_or_policy(it, TypeKind::Policy))
            }),
            _ => self.other(it),
        };
        Value::map_over(self.keynames(field, "type").map(read).collect(), move |key| match key {
            "properties" => Some(reader.defaults(reader.members(ItemKind::Property, ty))),
            "attributes" => Some(reader.defaults(reader.members(ItemKind::Attribute, ty))),
            _ => None,
        })
    }

    /// `owner` is the name of their policy or policy type, and `target` what they are about.
    pub fn triggers(&self, field: Field<'a>, owner: &str, target: Option<&'a Node>) -> Term<'a> {
        let namespace = Namespace::Local(ItemKind::Keyname, scope_of((self.scope, owner)));
        self.section(field, |it| {
            self.term(it, Role::Named("trigger"), self.trigger(it, target)).defining(namespace)
        })
    }

    fn trigger(&self, field: Field<'a>, target: Option<&'a Node>) -> Value<'a> {
        // Only 2.0 names the subject in a condition. Else its change would be told twice.
        let target = field.get("target_filter").and_then(|it| it.get("node")).or(target);
        let is_node = |it: &&Node| {
            self.topology.zip(it.text()).is_some_and(|(all, it)| all.node_named(it).is_some())
        };
        let target = target.filter(|it| self.root.is_across && is_node(it));
        let mut entries = Vec::new();
        for it in self.keynames(field, "event") {
            match it.key {
                "event" | "event_type" => {
                    // 1.1 and 1.2 have its name under `type`.
                    let value = it.value.only_entry().and(it.value.get("type")).unwrap_or(it.value);
                    entries.push(self.other(Field { key: "event", value, ..it }));
                }
                "target_filter" => entries.push(self.keyname(it, self.target_filter(it))),
                "condition" => {
                    let long = ["constraint", "period", "evaluations", "method"];
                    let parts = match long.iter().any(|key| it.value.get(key).is_some()) {
                        true => self.keynames(it, "").collect(),
                        false => vec![it.called("constraint")],
                    };
                    entries.extend(parts.into_iter().map(|it| match it.key {
                        "constraint" => {
                            self.keyname(it.called("condition"), self.condition(it.value, target))
                        }
                        _ => self.other(it),
                    }));
                }
                "action" if it.value.items().is_some() => entries.push(self.activities(it, None)),
                _ => entries.push(self.other(it)),
            }
        }
        Value::map(entries)
    }

    fn target_filter(&self, field: Field<'a>) -> Value<'a> {
        let node = self.type_of_template(field.get("node"));
        let read = |it: Field<'a>| match it.key {
            "node" => self.keyname(it, self.node_or_type(it.value)),
            "requirement" => self.keyname(
                it,
                self.reference(Namespace::Member(ItemKind::Requirement, node), it.value),
            ),
            "capability" => self.keyname(it, self.capability_in(node, it.value).0),
            _ => self.other(it),
        };
        Value::map(self.keynames(field, "node").map(read).collect())
    }
}

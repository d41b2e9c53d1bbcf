//! Reads node templates and relationship templates, with what `copy` brings, and relationships.

use toscope_base::limits::COMPARED_COPIES;
use toscope_base::{ItemKind, TypeKind};
use toscope_model::topology::{Entity, Relationship, Target};
use toscope_model::types::TypeId;
use toscope_syntax::grammar::Template;
use toscope_yaml::Node;

use super::members::{flag, is_bound};
use super::reader::{Field, Reader, items_of};
use super::scalar::Scalar;
use super::term::{Map, Namespace, Role, Term, Value};
use super::values::Assigned;

/// How many relationships of the model may lie between two that are read in turn.
const SKIPPED_RELATIONSHIPS: usize = 256;

/// A template as the model has it, if it does.
#[derive(Clone, Copy)]
struct Subject<'a> {
    template: Option<&'a Template>,
    kind: TypeKind,
    ty: TypeId,
    relationships: &'a [Relationship],
}

impl<'a> Reader<'a> {
    /// `section` has the templates that it may copy.
    pub fn node(&self, field: Field<'a>, section: &'a Node) -> Term<'a> {
        let found = self.topology.and_then(|it| Some((it, it.node_named(field.key)?)));
        let subject = match found {
            Some((topology, index)) => Subject {
                template: Some(&topology.nodes[index].template),
                kind: TypeKind::Node,
                ty: topology.nodes[index].ty,
                relationships: topology.relationships_of(index),
            },
            None => self.subject(field, TypeKind::Node, None),
        };
        let this = found.map_or(Entity::AnyOf(subject.ty), |it| Entity::Node(it.1));
        let value = self.within(Some(this)).template(field, section, subject);
        self.term(field, Role::Item(ItemKind::Node), value).defining(self.local(ItemKind::Node))
    }

    pub fn relationship_template(&self, field: Field<'a>, section: &'a Node) -> Term<'a> {
        let template = self.topology.and_then(|topology| {
            Some(
                &*topology.relationship_templates
                    [topology.relationship_template_named(field.key)?],
            )
        });
        let subject = self.subject(field, TypeKind::Relationship, template);
        let reader = self.within(Some(Entity::AnyOf(subject.ty)));
        let (kind, value) =
            (ItemKind::RelationshipTemplate, reader.template(field, section, subject));
        self.term(field, Role::Item(kind), value).defining(self.local(kind))
    }

    fn subject(
        &self,
        field: Field<'a>,
        kind: TypeKind,
        template: Option<&'a Template>,
    ) -> Subject<'a> {
        let name =
            template.and_then(|it| Some(it.type_name.as_ref()?.node())).or(field.get("type"));
        let ty = name.and_then(|it| self.lookup(&[kind], it)).unwrap_or(TypeId::UNKNOWN);
        Subject { template, kind, ty, relationships: &[] }
    }

    fn template(&self, field: Field<'a>, section: &'a Node, subject: Subject<'a>) -> Value<'a> {
        let mut entries = self.template_keynames(field, subject);
        let may_copy = self.topology.is_some_and(|it| it.is_fully_expanded);
        for _ in 0..if may_copy { COMPARED_COPIES } else { 0 } {
            let Some(at) = entries.iter().position(|it| it.key == "copy") else { break };
            let original = entries[at].value.text().and_then(|it| section.entry(it));
            let Some(original) = original.filter(|_| self.root.has_budget()) else { break };
            entries.remove(at);
            let mut copied = self.template_keynames(Field::of(original), subject);
            // A null is no value, but it does take the place of one.
            for section in copied.iter_mut().filter(|it| it.key == "properties") {
                if let (Some(own), Value::Map(values)) =
                    (field.get("properties"), &mut section.value)
                {
                    values.entries.retain(|it| !own.get(&it.key).is_some_and(Node::is_null));
                }
            }
            overlay(&mut entries, copied);
        }
        let reader = *self;
        Value::map_over(entries, move |key| match key {
            "properties" => Some(reader.defaults(reader.values_for(subject, ItemKind::Property))),
            "attributes" => Some(reader.defaults(reader.values_for(subject, ItemKind::Attribute))),
            "capabilities" => Some(reader.capabilities(Vec::new(), subject)),
            "interfaces" => Some(reader.inherited_interfaces(key, subject.ty, false)),
            "count" => Some(Value::Scalar(Scalar::plain("1"))),
            _ => None,
        })
    }

    fn template_keynames(&self, field: Field<'a>, subject: Subject<'a>) -> Vec<Term<'a>> {
        let mut entries = Vec::with_capacity(field.value.entries().map_or(0, <[_]>::len));
        let mut has_bounds = false;
        for it in self.keynames(field, "type") {
            entries.push(match it.key {
                "type" => {
                    let known = self.known(Some(subject.ty));
                    self.keyname(
                        it,
                        known.unwrap_or_else(|| self.type_name(&[subject.kind], it.value)),
                    )
                }
                "properties" => self.assignments(it, self.values_for(subject, ItemKind::Property)),
                "attributes" => self.assignments(it, self.values_for(subject, ItemKind::Attribute)),
                "capabilities" => self.section_of(it, |named| self.capabilities(named, subject)),
                "requirements" => self.section_of(it, |named| self.relationships(named, subject)),
                "relationships" if self.dialect.blueprint => {
                    let items = items_of(it.value).iter().map(unnamed_relationship).collect();
                    self.term(
                        it.called("requirements"),
                        Role::Section,
                        self.relationships(items, subject),
                    )
                }
                "interfaces" => self.assigned_interfaces(it, subject.ty),
                "artifacts" => self.section(it, |it| {
                    let term = self.term(it, Role::Item(ItemKind::Artifact), self.artifact(it));
                    term.naming(Some(Namespace::Member(ItemKind::Artifact, subject.ty)))
                }),
                "node_filter" => self.node_filter(it, false, subject.ty),
                "copy" => self.keyname(it, self.template_name(it.value)),
                "instance_count" => self.other(it.called("count")),
                _ if is_bound(it) => {
                    has_bounds = true;
                    continue;
                }
                _ => self.other(it),
            });
        }
        if has_bounds {
            self.add_bounds(field, subject.template.and_then(|it| it.occurrences), &mut entries);
        }
        entries
    }

    fn values_for(&self, subject: Subject<'a>, kind: ItemKind) -> Assigned<'a> {
        let takes_defaults = !subject.template.is_some_and(Template::is_selectable);
        Assigned { takes_defaults, ..self.members(kind, subject.ty) }
    }

    fn capabilities(&self, named: Vec<Field<'a>>, subject: Subject<'a>) -> Value<'a> {
        let namespace = Some(Namespace::Member(ItemKind::Capability, subject.ty));
        let all = named.into_iter().map(|it| {
            let value = self.capability(it.key, Some(it), subject);
            self.term(it, Role::Item(ItemKind::Capability), value).naming(namespace)
        });
        let reader = *self;
        Value::map_over(all.collect(), move |name| Some(reader.capability(name, None, subject)))
    }

    fn capability(&self, name: &str, field: Option<Field<'a>>, subject: Subject<'a>) -> Value<'a> {
        let (reader, definition) = (*self, self.types()[subject.ty].capabilities.get(name));
        let values = move |key: &str| {
            let kind = if key == "properties" { ItemKind::Property } else { ItemKind::Attribute };
            let Some(it) = definition else { return reader.members(kind, TypeId::UNKNOWN) };
            let definitions =
                if kind == ItemKind::Property { &it.properties } else { &it.attributes };
            Assigned { definitions, owner: it.ty, ..reader.values_for(subject, kind) }
        };
        let read = |it: Field<'a>| match it.key {
            "properties" | "attributes" => self.assignments(it, values(it.key)),
            _ => self.other(it),
        };
        let entries = field.into_iter().flat_map(|it| self.keynames(it, "properties")).map(read);
        Value::map_over(entries.collect(), move |key| {
            matches!(key, "properties" | "attributes").then(|| reader.defaults(values(key)))
        })
    }

    fn relationships(&self, named: Vec<Field<'a>>, subject: Subject<'a>) -> Value<'a> {
        let mut rest = subject.relationships;
        let all = named.into_iter().map(|field| {
            let start = field.name.span();
            let is_it = |it: &Relationship| {
                let span = self.topology.map(|topology| topology.assignment(it).span);
                span.is_some_and(|it| (it.file, it.start) == (start.file, start.start))
            };
            let found = rest.iter().take(SKIPPED_RELATIONSHIPS).position(is_it);
            let resolved = found.and_then(|at| rest.split_off(..=at)?.last());
            self.relationship(field, resolved, subject.ty)
        });
        Value::map(all.collect())
    }

    fn relationship(
        &self,
        field: Field<'a>,
        resolved: Option<&'a Relationship>,
        source: TypeId,
    ) -> Term<'a> {
        let reader = self
            .within(Some(resolved.map_or(Entity::AnyOf(TypeId::UNKNOWN), Entity::Relationship)));
        let is_blueprint = self.dialect.blueprint;
        let assignment = self.topology.zip(resolved).map(|(topology, it)| topology.assignment(it));
        let ty = resolved.and_then(|it| it.ty).unwrap_or(TypeId::UNKNOWN);
        let (mut key, mut entries) = (field.key, Vec::with_capacity(1));
        for it in self.requirement_keynames(field, "node") {
            entries.push(match it.key {
                "node" => self.keyname(it, self.target(it.value)),
                "target" if is_blueprint => self.keyname(it.called("node"), self.target(it.value)),
                "relationship" => self.keyname(it, self.relationship_name(it.value, resolved)),
                "type" if is_blueprint => self
                    .keyname(it.called("relationship"), self.relationship_name(it.value, resolved)),
                "capability" => {
                    let chosen =
                        resolved.filter(|it| !it.matched).and_then(|it| self.chosen_capability(it));
                    let written = || self.capability_in(self.target_type(resolved), it.value).0;
                    self.keyname(it, chosen.unwrap_or_else(written))
                }
                "properties" | "attributes" => {
                    reader.assignments(it, self.relationship_values(it.key, resolved))
                }
                "interfaces" | "source_interfaces" | "target_interfaces" => {
                    reader.assigned_interfaces(it, ty)
                }
                "node_filter" => reader.node_filter(it, true, self.target_type(resolved)),
                // Alien4Cloud's key is then only a label.
                "type_requirement" if let Some(name) = it.value.text() => {
                    key = name;
                    continue;
                }
                _ if is_bound(it) => continue,
                _ => reader.other(it),
            });
        }
        self.add_bounds(field, assignment.and_then(|it| it.occurrences), &mut entries);
        if let Some(target) = resolved.filter(|it| it.matched).and_then(|it| self.found_target(it))
        {
            entries.push(self.keyname(field.called("match"), target));
        }
        let value = Value::map_over(entries, move |key| match key {
            "match" => reader.found_target(resolved?),
            "capability" => reader.chosen_capability(resolved?),
            "relationship" => reader.known(resolved?.ty),
            "properties" | "attributes" => {
                Some(reader.defaults(reader.relationship_values(key, resolved)))
            }
            "interfaces" | "source_interfaces" | "target_interfaces" => {
                Some(reader.inherited_interfaces(key, ty, false))
            }
            "count" => Some(Value::Scalar(Scalar::plain("1"))),
            "optional" => Some(flag(false)),
            _ => None,
        });
        let term =
            self.term(field.called(key), Role::Relationship { is_named: !is_blueprint }, value);
        let namespace = (!is_blueprint).then_some(Namespace::Member(ItemKind::Requirement, source));
        Term { ordinal: resolved.map_or(0, |it| it.index), ..term.naming(namespace) }
    }

    /// In 2.0, an index may follow the name.
    fn target(&self, node: &'a Node) -> Value<'a> {
        match node.items() {
            Some([name, index]) => Value::List(vec![
                self.element(name.span(), self.node_or_type(name)),
                Term { ordinal: 1, ..self.element(index.span(), self.data(index)) },
            ]),
            _ => self.node_or_type(node),
        }
    }

    fn found_target(&self, relationship: &Relationship) -> Option<Value<'a>> {
        let node = &self.topology?.nodes[relationship.target.node()?];
        Some(Value::name(self.local(ItemKind::Node), node.name()))
    }

    fn target_type(&self, resolved: Option<&Relationship>) -> TypeId {
        let ty = resolved.and_then(|it| match it.target {
            Target::Node(node) => Some(self.topology?.nodes[node].ty),
            Target::Open(Some(ty)) => Some(ty),
            _ => it.definition.as_ref()?.node,
        });
        ty.unwrap_or(TypeId::UNKNOWN)
    }

    fn chosen_capability(&self, relationship: &'a Relationship) -> Option<Value<'a>> {
        let namespace =
            Namespace::Member(ItemKind::Capability, self.target_type(Some(relationship)));
        Some(Value::name(namespace, &relationship.capability.as_ref()?.name))
    }

    fn relationship_name(&self, node: &'a Node, resolved: Option<&Relationship>) -> Value<'a> {
        match resolved.and_then(|it| it.template) {
            Some(_) => self.reference(self.local(ItemKind::RelationshipTemplate), node),
            None => self.type_name(&[TypeKind::Relationship], node),
        }
    }

    fn relationship_values(&self, key: &str, resolved: Option<&'a Relationship>) -> Assigned<'a> {
        let kind = if key == "properties" { ItemKind::Property } else { ItemKind::Attribute };
        let Some(it) = resolved else { return self.members(kind, TypeId::UNKNOWN) };
        Assigned {
            kind,
            definitions: if key == "properties" {
                &it.members.properties
            } else {
                &it.members.attributes
            },
            owner: it.ty.unwrap_or(TypeId::UNKNOWN),
            // Its template may say otherwise than its type.
            takes_defaults: it.template.is_none(),
        }
    }
}

/// It goes by the last part of the name of its type, as it does in the model.
fn unnamed_relationship(item: &Node) -> Field<'_> {
    let name = item.get("type").and_then(|it| it.text()?.rsplit('.').next());
    Field::bare(item).called(name.filter(|it| !it.is_empty()).unwrap_or("relationship"))
}

/// Adds what `own` does not say itself, as the model does for `copy`.
fn overlay<'a>(own: &mut Vec<Term<'a>>, copied: Vec<Term<'a>>) {
    let keys = own.iter().enumerate().map(|(at, it)| (it.key.clone(), at));
    let taken: rustc_hash::FxHashMap<_, _> = keys.collect();
    for term in copied {
        let Some(&at) = taken.get(&term.key) else {
            own.push(term);
            continue;
        };
        let is_merged = match term.role {
            Role::Section | Role::Entry => true,
            role => matches!(role, Role::Item(ItemKind::Capability | ItemKind::Property)),
        };
        match (&mut own[at].value, term.value) {
            (Value::Map(own), Value::Map(Map { entries, .. })) if is_merged => {
                overlay(&mut own.entries, entries);
            }
            (Value::Set(own), Value::Set(items)) => own.extend(items),
            _ => {}
        }
    }
}
